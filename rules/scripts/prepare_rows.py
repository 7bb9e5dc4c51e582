from bootstrap import run_job

from tickertone.digests import digest
from tickertone.errors import InputError
from tickertone.experiment.study_rows import StudyRows
from tickertone.study.settings import Study
from tickertone.study.sources import Sources

params = snakemake.params
with run_job(snakemake) as job:
    sources = Sources(Study.model_validate(params.study.settings))
    text = StudyRows(sources, params.study.is_dated).text(params.part)
    if params.content not in (None, digest(text)):
        raise InputError(f"The {params.part} rows changed while the study ran. Run it again.")
    job.output.rows.write_text(text, encoding="utf-8")
