# Financial PhraseBank: news sentences on whose class at least half of the annotators agreed.
# docs/data.md gives the credits and licences.
data:
  train: data/phrasebank/Sentences_50Agree.txt
  hold_out: 0.25
  columns: {company: null}
  licence: CC BY-NC-SA 3.0 (Financial PhraseBank), so for non-commercial use
  pretraining: [data/sentfin/SEntFiN.csv, "{package}/data/written/rows.tsv"]

select_by: weighted_f1
seeds: 1
folds: {count: 3, used: 1}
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
  transformer: {seeds: 1, dropout: false}
ablations: null

downloads: # a checksum is the SHA-256 of the uncompressed file
  - url: https://raw.githubusercontent.com/maxwellsarpong/NLP-financial-text-processing-dataset/e890bb177402d40a03137251707e4be5df1784c2/Sentences_50Agree.txt
    files:
      data/phrasebank/Sentences_50Agree.txt: 13388b8bf2f878c68fb4d47564fa0072756eb4e9ba4a16467d6d7f0a29a6a742
  - url: https://raw.githubusercontent.com/pyRis/SEntFiN/eba43610fe3cb57a3e5773cd6c037da1f8992ad5/SEntFiN.csv
    files:
      data/sentfin/SEntFiN.csv: 570af7ba58f724f3fcc414dd5ba80da5b1a3b342134d76c6ebdf53a32c54a92f
