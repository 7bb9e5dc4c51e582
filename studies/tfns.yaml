# Twitter Financial News Sentiment. Its validation file is the test set, as in published work.
# docs/data.md gives the credits and licences.
data:
  train: data/tfns/sent_train.csv
  test: data/tfns/sent_valid.csv
  gold: data/tfns/sent_valid.csv
  columns: {company: null}
  labels: {0: negative, 1: positive, 2: neutral}
  licence: MIT (Twitter Financial News Sentiment, by its author's card)
  pretraining: [data/sentfin/SEntFiN.csv, "{package}/data/written/rows.tsv"]

select_by: accuracy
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
  tuned: {estimator: builtin, epochs: 4}
  transformer: {seeds: 1, dropout: false, epochs: 2, frozen_layers: 4}
ablations: null

downloads: # a checksum is the SHA-256 of the uncompressed file
  - url: https://raw.githubusercontent.com/umaima-aman/Twee_Sentiment_Analysis-DeepLearning/0286b19b35c7d658dc28068381c765df4758545a/sent_train.csv
    files:
      data/tfns/sent_train.csv: 184e6322b7f0e84c3103a83d198f1be8203de8b63a857f67a2964321b71c4e8d
  - url: https://raw.githubusercontent.com/umaima-aman/Twee_Sentiment_Analysis-DeepLearning/0286b19b35c7d658dc28068381c765df4758545a/sent_valid.csv
    files:
      data/tfns/sent_valid.csv: 393572beac5064ed60c9f608a57dc66af2b41a91b89c149932d5c57f827e25da
  - url: https://raw.githubusercontent.com/pyRis/SEntFiN/eba43610fe3cb57a3e5773cd6c037da1f8992ad5/SEntFiN.csv
    files:
      data/sentfin/SEntFiN.csv: 570af7ba58f724f3fcc414dd5ba80da5b1a3b342134d76c6ebdf53a32c54a92f
