import json
from pathlib import Path

from bootstrap import log_job

from tickertone.errors import InputError
from tickertone.tracking.location import shown_uri
from tickertone.tracking.study import log_study

manifest = Path(snakemake.input.version).with_name("study.json")
summary = Path(snakemake.output.summary)
with log_job(snakemake):
    for outdated in summary.parent.glob("*.json"):
        outdated.unlink()
    try:
        log_study(manifest)
    except InputError as error:
        raise InputError(
            f"{error}\nTraining is done, and its results are in {manifest.parent}/. "
            "Run the same command again to log what is missing."
        ) from None
    summary.write_text(json.dumps({"manifest": str(manifest), "store": shown_uri()}))
