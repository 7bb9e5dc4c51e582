# SemEval with a larger encoder and the built-in model, and few of the others:
#     snakemake --cores 8 --configfile benchmarks/large.yaml
study: semeval
pretrained: true
embeddings:
  cbow: {dimensions: 128, window: 5, min_count: 20}
  skipgram: null
  glove: null
  svd: null
  random: null
models:
  vader: null
  tfidf: null
  slstm: null
  attention: {embedding: cbow}
  transformer:
    encoder: FacebookAI/roberta-large@722cf37b1afa9454edce342e7895e588b6ff1d59
    frozen_layers: 12
    learning_rate: 0.00003
    threads: 2
    seeds: 1
  builtin: {seeds: 1}
  tuned: {estimator: builtin, seeds: 1, grid: {epochs: [3, 8], learning_rate: [0.001]}}
sweep: null
ablations: null
