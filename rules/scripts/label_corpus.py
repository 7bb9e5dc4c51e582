from bootstrap import run_job

from tickertone.experiment.prepared import as_prepared
from tickertone.workflow.steps.lessons import label_corpus

params = snakemake.params
with run_job(snakemake) as job:
    files, corpus = job.input, [*job.input.files, *job.input.derived]
    rows = label_corpus(
        files.record, files.teacher, files.rows, corpus, params.headline_count, params.seed
    )
    job.output.rows.write_text(as_prepared(rows))
