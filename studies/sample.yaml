# Fictional, model-labelled headlines. It shows the workflow, not how well a model reads real news.
sample: true

data:
  train: "{package}/data/sample/train.json"
  test: "{package}/data/sample/test.json"
  gold: "{package}/data/sample/test.json"
  licence: fictional and model-labelled, shipped with tickertone
  generated_headlines: 60000

seeds: 2
folds: {count: 3}
embeddings:
  cbow: {dimensions: 50, min_count: 5}
  skipgram: {dimensions: 50, min_count: 5}
  glove: {dimensions: 50, min_count: 5}
  svd: null
  random: {dimensions: 50, min_count: 5}
probe_words: [excellent, poor, profit, falls]

ablations: # left out to keep the sample quick
  markers: null
  masking: null
  pretraining: null
  averaging: null
  sign_loss: null
