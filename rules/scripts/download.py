from bootstrap import log_job

from tickertone.workflow.steps.fetch import fetch_files

with log_job(snakemake):
    fetch_files(snakemake.params.source)
