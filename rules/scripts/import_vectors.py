from bootstrap import run_job

from tickertone.embeddings.given import read_pretrained
from tickertone.workflow.environments import find_interpreter

with run_job(snakemake) as job:
    python = find_interpreter("gensim", job.input.gensim) if job.input.gensim else None
    embedding = read_pretrained(job.input.file, snakemake.params.settings["format"], python)
    embedding.save(job.output.vectors, job.output.losses, job.get_elapsed_seconds())
