from bootstrap import run_job

from tickertone.experiment.records import save_runs
from tickertone.workflow.steps.describe_embedding import describe_embedding

with run_job(snakemake) as job:
    save_runs([describe_embedding(**vars(job.input), **snakemake.params)], job.output.record)
