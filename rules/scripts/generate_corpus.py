from bootstrap import run_job

from tickertone.data.sample_corpus import generate_headlines

with run_job(snakemake) as job, job.output.corpus.open("w", encoding="utf-8") as file:
    for headline in generate_headlines(snakemake.params.headline_count, snakemake.params.seed):
        print(headline, file=file)
