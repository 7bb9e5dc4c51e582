# SemEval's cross-validation with a newer encoder:
#     snakemake --cores 8 --configfile benchmarks/modern.yaml
study: semeval
pretrained: true
score_test: false
data: {corpus: []}
embeddings: null
models:
  svr: null
  slstm: null
  elstm: null
  attention: null
  transformer:
    encoder: answerdotai/ModernBERT-base@8949b909ec900327062f0ebf497f51aef5e6f0c8
    seeds: 1
sweep: null
ablations: null
