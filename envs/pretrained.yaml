# Snakemake builds from a copy of this file, so the workflow sets TICKERTONE_LOCKS to this directory.
# The lock's checksum, so that a new lock rebuilds this: 3094218812 6918
channels:
  - conda-forge
dependencies:
  - python=3.14
  - pip
  - pip:
      - --requirement "${TICKERTONE_LOCKS}/requirements.lock"
      - --constraint "${TICKERTONE_LOCKS}/pretrained.lock"
      - torch
      - transformers
      - sentencepiece
