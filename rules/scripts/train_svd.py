from bootstrap import run_job

from tickertone.embeddings.svd import train_svd

with run_job(snakemake) as job:
    limits = {"threads": snakemake.threads, "memory_mb": snakemake.resources.cooccurrence_memory}
    embedding = train_svd(job.input.tokens, **limits, **snakemake.params.settings)
    embedding.save(job.output.vectors, job.output.losses, job.get_elapsed_seconds())
