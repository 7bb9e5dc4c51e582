from bootstrap import run_job

from tickertone.workflow.steps.report import write_report

with run_job(snakemake) as job:
    write_report(job.output.study, **vars(job.input), **snakemake.params)
