# SEntFiN 1.0: Indian financial headlines, with a class for each entity that they name.
# docs/data.md gives the credits and licences.
data:
  train: data/sentfin/SEntFiN.csv
  hold_out: 0.2 # of the headlines, as the set has no split of its own
  licence: MIT (SEntFiN 1.0)

select_by: macro_f1
seeds: 1
folds: {count: 2, used: 1}
embeddings: null
models:
  svr:
    embedding: null
    positive: off
    negative: off
    grid: {ngrams: [1, both], C: [0.03, 0.1, 0.3], epsilon: [0.01, 0.1]}
  slstm: null
  elstm: null
  attention: null
  builtin: null # it was trained on this set
  transformer: {seeds: 1, dropout: false}
ablations: null

downloads: # a checksum is the SHA-256 of the uncompressed file
  - url: https://raw.githubusercontent.com/pyRis/SEntFiN/eba43610fe3cb57a3e5773cd6c037da1f8992ad5/SEntFiN.csv
    files:
      data/sentfin/SEntFiN.csv: 570af7ba58f724f3fcc414dd5ba80da5b1a3b342134d76c6ebdf53a32c54a92f
