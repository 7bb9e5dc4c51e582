# A study of every rule at the smallest size. tests/project.py writes its files.
sample: true
data:
  train: data/train.json
  test: data/test.json
  gold: data/gold.json
  pretraining: data/outside.csv
  licence: for tests
  generated_headlines: 5000
seeds: 2
folds: {count: 2}
embeddings:
  cbow: {dimensions: 8, min_count: 2}
  skipgram: null
  glove: {dimensions: 8, min_count: 2, epochs: 2}
  svd: {dimensions: 8, min_count: 2}
  random: null
models:
  vader: null
  tfidf: null
  builtin: null
  slstm: {embedding: cbow, epochs: 1}
  elstm: {embedding: glove, epochs: 2}
  attention: {embedding: svd, epochs: 1, pretraining_epochs: 1, units: 4}
  transformer: {encoder: encoder, epochs: 1, seeds: 1}
sweep:
  tokeniser: [unitok]
  ngrams: [1, both]
  aspect: [true]
  company: [0]
  sentiment_words: [off, 10]
  C: [0.01, 0.1]
  epsilon: [0.01]
ablations:
  masking: null
  markers: null
  pretraining: null
  averaging: null
  sign_loss: null
  transformer: null
