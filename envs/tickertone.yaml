# Snakemake builds from a copy of this file, so the workflow sets TICKERTONE_LOCKS to this directory.
# The lock's checksum, so that a new lock rebuilds this: 299915 4872
channels:
  - conda-forge
dependencies:
  - python=3.14
  - pip
  - pip:
      - --requirement "${TICKERTONE_LOCKS}/requirements.lock"
