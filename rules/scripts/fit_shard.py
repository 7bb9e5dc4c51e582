from bootstrap import run_job

from tickertone.workflow.steps.fit import Fit

with run_job(snakemake) as job:
    fit = Fit.from_job(job, snakemake.params.fit, snakemake.resources.gpu)
    fit.run_shard(*snakemake.params.fit["shard"], job.output.shard)
