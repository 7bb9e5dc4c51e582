from bootstrap import run_job

from tickertone.embeddings.gensim_bridge import train_word2vec
from tickertone.workflow.environments import find_interpreter

with run_job(snakemake) as job:
    python, settings = find_interpreter("gensim", job.input.gensim), snakemake.params.settings
    embedding = train_word2vec(python, job.input.tokens, threads=snakemake.threads, **settings)
    embedding.save(job.output.vectors, job.output.losses, job.get_elapsed_seconds())
