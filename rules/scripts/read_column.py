from bootstrap import run_job

from tickertone.tables.options import ReadOptions
from tickertone.workflow.steps.column import write_column

params = snakemake.params
with run_job(snakemake) as job:
    options = ReadOptions(**params.study_options), ReadOptions(**params.column_options)
    write_column(job.output.scores, job.input.files, *options, params.label)
