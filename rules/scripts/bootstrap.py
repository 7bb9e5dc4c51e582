"""Imported first by every script: makes tickertone importable in a conda or uv environment."""

import atexit
import gc
import os
import sys

sys.path.append(os.environ["TICKERTONE_PATH"])
gc.set_threshold(100_000)  # at the default, collecting takes a quarter of a short job's time
atexit.register(gc.freeze)  # so that the job exits without a last collection

from tickertone.workflow.job_context import log_job, run_job, switch_to_tensorflow  # noqa: E402

__all__ = ["log_job", "run_job", "switch_to_tensorflow"]
