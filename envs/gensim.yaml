# Snakemake builds from a copy of this file, so the workflow sets TICKERTONE_LOCKS to this directory.
# The lock's checksum, so that a new lock rebuilds this: 13083915 73
channels:
  - conda-forge
dependencies:
  - python=3.13
  - pip
  - pip:
      - --requirement "${TICKERTONE_LOCKS}/gensim.lock"
