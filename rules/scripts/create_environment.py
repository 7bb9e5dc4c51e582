"""Under --sdm conda this runs in the library's own environment, which may be on Python 3.13."""

import sys
from importlib.util import find_spec
from pathlib import Path

library, interpreter = snakemake.params.library, sys.executable
if not find_spec(library):
    from bootstrap import log_job

    from tickertone.workflow.environments import create_environment, get_lock_file

    with log_job(snakemake):
        interpreter = create_environment(library, get_lock_file(library))
Path(snakemake.output.interpreter).write_text(str(interpreter), encoding="utf-8")
