# Makes the model that ships with tickertone, as its `student`. docs/builtin.md is its card.
# SemEval's training rows only measure it: no model here is trained on them.
data:
  train: "{package}/data/written/rows.tsv"
  test: data/semeval/Headline_Trainingdata.json
  gold: data/semeval/Headline_Trainingdata.json
  licence: model-labelled rows shipped with tickertone, and SEntFiN 1.0 (MIT)
  pretraining: data/sentfin/SEntFiN.csv
  corpus: # later years hold test headlines
    - data/reuters/reuters-headlines-2007.txt.xz
    - data/reuters/reuters-headlines-2008.txt.xz
    - data/reuters/reuters-headlines-2009.txt.xz
    - data/reuters/reuters-headlines-2010.txt.xz
    - data/reuters/reuters-headlines-2011.txt.xz
    - data/reuters/reuters-headlines-2012.txt.xz
    - data/reuters/reuters-headlines-2013.txt.xz
    - data/reuters/reuters-headlines-2014.txt.xz

seeds: 1
folds: {count: 2}
embeddings:
  cbow: {dimensions: 128, window: 5, min_count: 20}
  skipgram: null
  glove: null
  svd: null
  random: null
models:
  vader: null
  tfidf: null
  builtin: null
  svr: null
  slstm: null
  elstm: null
  attention: null
  ensemble: false
  transformer: {threads: 2, seeds: 1, epochs: 2, frozen_layers: 4}
  student: {}
ablations: null

downloads: # a checksum is the SHA-256 of the uncompressed file
  - url: https://raw.githubusercontent.com/tonytan48/SentimentAnalysis-BERT/93e8371f19dcf9a505ddf4433a1121bbe6d3f669/semeval-2017-task-5-subtask-2/Headline_Trainingdata.json
    files:
      data/semeval/Headline_Trainingdata.json: 1b25e8a72622e8735f01a6a7e1146b50a277d13b731da00b791f5005fad13e2c
  - url: https://github.com/mike0sv/Reuters-full-data-set/archive/f364f74ff3ac1652f16ac9127405684d000230b7.tar.gz
    unpack: reuters
    files:
      data/reuters/reuters-headlines-2007.txt.xz: 2dd09d1882a0bffcb5cc7d5ec5c7494a09126012df0c68f503b828c229a2389b
      data/reuters/reuters-headlines-2008.txt.xz: b18fef2b2d374fe3ca40f244ccadbb7e01feb24ba8ba3338bb896aeb018de381
      data/reuters/reuters-headlines-2009.txt.xz: 5e8fd052a16410365b75aaa7a58b3b637bc7d6271c02a287d966b41f3d21d95a
      data/reuters/reuters-headlines-2010.txt.xz: f19d5f95aa0be9cfb14cf70facaa0b5e135be3b628d1b184bb3eb2b86c8121a8
      data/reuters/reuters-headlines-2011.txt.xz: a38988013d8d2237b57caadc47135bb81a02baacee9fc92b7a56d5d64fc7820f
      data/reuters/reuters-headlines-2012.txt.xz: e8e33af68af03637fe20a33faa47e2f02a1ce28bea0503ea61367cc5b96e6484
      data/reuters/reuters-headlines-2013.txt.xz: 03de1b0f491b91677272de9f7d17d6c09242934129d3c499d9571fc9e8ea365a
      data/reuters/reuters-headlines-2014.txt.xz: ec468c5c53dc255a0d52b4f8faed390813427e88068203f6b1aab8c84720dc0a
  - url: https://raw.githubusercontent.com/pyRis/SEntFiN/eba43610fe3cb57a3e5773cd6c037da1f8992ad5/SEntFiN.csv
    files:
      data/sentfin/SEntFiN.csv: 570af7ba58f724f3fcc414dd5ba80da5b1a3b342134d76c6ebdf53a32c54a92f
