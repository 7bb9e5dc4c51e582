# The built-in model, fine-tuned on SemEval:
#     snakemake --cores 8 --configfile benchmarks/tuned.yaml
study: semeval
data: {corpus: []}
embeddings: null
models:
  svr: null
  slstm: null
  elstm: null
  attention: null
  ensemble: false
  tuned:
    estimator: builtin
    learning_rate: 0.001
    grid: {epochs: [8, 16], dropout: [0.2, 0.4]}
sweep: null
ablations: null
