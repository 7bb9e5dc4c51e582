from bootstrap import run_job

from tickertone.digests import verify
from tickertone.embeddings.corpus import tokenise_corpus

with run_job(snakemake) as job:
    verify(snakemake.params.checksums)
    tokenise_corpus([*job.input.files, *job.input.derived], job.output.tokens, snakemake.threads)
