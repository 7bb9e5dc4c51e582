"""`tickertone run`: Snakemake, on the workflow that the package carries."""

import os
import sys

from tickertone.extras import require_module
from tickertone.workflow.home import build_snakemake_command

HELP = """usage: tickertone run [TARGET ...] [OPTION ...]

Runs the study in this folder. Finished work is kept, so only what is new or changed is run.

  --config KEY=VALUE ...  change settings for this run, as in study=NAME or seeds=1. Put it last
  --configfile FILE       the same, from a file
  --cores N               default: 8, or as many as the machine has
  --forcerun RULE ...     run these again, as in ablation_ngrams
  --dry-run               list what would run
  --verbose               show all of Snakemake's output, which is otherwise in .snakemake/log/
  --profile DIR           run on a cluster
  --unlock                lift the lock that a killed run has left
  --help-all              list Snakemake's other options, which work here too"""


def run(flags: list[str]) -> None:
    if {"-h", "--help"} & set(flags):
        return print(HELP)
    require_module("tickertone run", "snakemake")
    flags = ["--help" if flag == "--help-all" else flag for flag in flags]
    os.execv(sys.executable, [*build_snakemake_command(), *flags])
