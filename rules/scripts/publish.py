import json
from pathlib import Path

from bootstrap import log_job

from tickertone.workflow.steps.publish import publish_study
from tickertone.workflow.user_files import Listing

with log_job(snakemake):
    plan = json.loads(Path(snakemake.input.plan).read_text())
    parts = {".": Path(snakemake.input.report)}
    parts |= dict(zip(plan["names"], map(Path, snakemake.input.parts), strict=True))
    listing = Listing(inputs=plan["cache_directories"], revision=plan["revision"])
    publish_study(Path(snakemake.output.version), parts, listing, snakemake.params.requested.files)
