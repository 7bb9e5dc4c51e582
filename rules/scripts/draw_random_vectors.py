from bootstrap import run_job

from tickertone.embeddings.given import random_vectors

with run_job(snakemake) as job:
    embedding = random_vectors(job.input.tokens, **snakemake.params.settings)
    embedding.save(job.output.vectors, job.output.losses, job.get_elapsed_seconds())
