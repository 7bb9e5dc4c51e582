from bootstrap import run_job, switch_to_tensorflow

switch_to_tensorflow(snakemake)
with run_job(snakemake) as job:
    from tickertone.workflow.steps.fit import Fit

    Fit.from_job(job, snakemake.params.fit, snakemake.resources.gpu).run(**vars(job.output))
