# The study's settings, at the paper's scale. studies/<study>.yaml names the data and overrides some of
# these, and --config overrides both: --config study=semeval 'folds={scheme: paper}'

study: sample
mirror: null # a folder laid out like data/, read in place of downloads
score_test: true # false keeps the test labels unread; switching it retrains nothing
pretrained: false # true adds the transformer, which needs torch
deterministic: false # true trains each embedding on one thread, so that every run gives the same bits
gpus: 0 # 1 asks a cluster for a GPU for each of the transformer's jobs
# The cross-validated metric that picks the best cell, embedding and model: metric1, metric2 or
# metric3. Where the labels are classes, also accuracy, macro_f1 or weighted_f1.
select_by: metric1
seed: 0
seeds: 5 # how many times a final model is refitted

folds:
  count: 10
  # grouped: by headline. company: by company too. time: each fold is later than its training rows.
  # paper: plain and unshuffled, which puts some headlines on both sides.
  scheme: grouped
  used: null # 1 validates on one fold only, which suits a slow model and many rows

cooccurrence_memory_mb: 1024 # counting spills to disk past this

# Each entry is trained. Add one under a new name, or set one to null to leave it out.
embeddings:
  cbow:
    method: cbow
    dimensions: 300
    window: 10
    min_count: 40
    sample: 0.001
    negatives: 5
    epochs: 5
  skipgram:
    method: skipgram
    dimensions: 300
    window: 5
    min_count: 20
    sample: 0.001
    negatives: 5
    epochs: 3
  glove:
    method: glove
    dimensions: 300
    window: 10
    min_count: 20
    weight_by_distance: true
    target: log # of the counts; or log1p, for log(1 + X)
    x_max: 100
    alpha: 0.75
    learning_rate: 0.05
    epochs: 15
  svd:
    method: svd
    dimensions: 300
    window: 2
    min_count: 20
    weight_by_distance: false
    transform: ppmi # of the counts; or raw, or log1p
    kept_share: null # if given, the fewest dimensions that keep this share of the matrix
  random: # a baseline for the SLSTM and the ELSTM; `all` leaves it out
    method: random
    dimensions: 300
    min_count: 20
  # mine: {method: pretrained, file: vectors.txt.gz, format: text} # or binary, or keyedvectors

probe_words: [tesco, excellent, poor, profit, falls] # their neighbours are logged and mapped

# Each model's settings and their defaults are in docs/models.md. Give any here, as in
# `slstm: {units: 32}`. Set a model to null to leave it out, with its ablations.
models:
  vader: {}
  tfidf: {}
  builtin: {}
  svr: {}
  slstm: {}
  elstm: {}
  attention: {}
  transformer: {} # only with `pretrained: true`
  ensemble: true # of all the final models that are ranked
  # vendor: {estimator: column, column: vendor_score, scale: [0, 100]}
  # finbert: {estimator: classifier, source: ProsusAI/finbert}
  # ridge: {estimator: "mymodels:ridge", params: {ngram_max: 2}, grid: {alpha: [0.1, 1, 10]}}

sweep: # the SVR's grid: every combination is a cell. null fits the SVR as set
  tokeniser: [whitespace, unitok]
  ngrams: [1, 2, both]
  aspect: [false, true]
  company: [off, 0]
  sentiment_words: [off, 10, 20, 50] # sets `positive` and `negative` together
  C: [0.01, 0.1, 1]
  epsilon: [0.001, 0.01, 0.1]

# Each entry is a rule, ablation_<name>. It cross-validates the model as set above, changed by
# `base` if given, and then again for each value in `vary`, one change at a time,
# and for each set of changes in `combine`. A study may list just those that it wants, or null.
ablations:
  tokeniser: {model: svr, vary: {tokeniser: [whitespace, unitok]}}
  ngrams: {model: svr, vary: {ngrams: [1, 2, both]}}
  c: {model: svr, vary: {C: [0.01, 0.1, 1]}}
  epsilon: {model: svr, vary: {epsilon: [0.001, 0.01, 0.1]}}
  replacement:
    model: svr
    vary:
      company: [off, 0, 10, 20, 50]
      positive: [off, 10, 20, 50]
      negative: [off, 10, 20, 50]
  aspect: {model: svr, vary: {aspect: [false, true]}}
  counts: {model: svr, vary: {counts: [binary, frequency]}}
  embedding: {model: elstm, vary: {embedding: all}}
  claims: # the further runs that the paper's claims need
    model: svr
    combine:
      - {tokeniser: whitespace, ngrams: 1}
      - {tokeniser: whitespace, ngrams: 2}
      - {company: off, positive: off, negative: off}
      - {positive: 20, negative: 20}
      - {positive: 50, negative: 50}
  folds: {model: svr, vary: {fold_scheme: [grouped, paper]}}
  masking: {model: slstm, vary: {padding: [masked, paper]}}
  markers: {model: attention, vary: {markers: [true, false]}}
  pretraining: {model: attention, vary: {pretraining_epochs: [0]}}
  averaging: {model: attention, vary: {averaged_seeds: [1, 3]}}
  sign_loss: {model: attention, vary: {sign_penalty: [0, 0.2]}}
  transformer:
    model: transformer
    base: # a small encoder, with each addition switched off but the markers
      encoder: distilbert/distilroberta-base@fb53ab8802853c8e4fbdbcd0529f21fc6f459b2b
      learning_rate: 0.00006
      markers: true
      pretraining_epochs: 0
      swap_names: 0
      sign_penalty: 0
    vary:
      markers: [false]
      pretraining_epochs: [1]
      swap_names: [0.5]
      sign_penalty: [0.2]
