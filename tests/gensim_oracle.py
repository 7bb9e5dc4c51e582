"""gensim as an oracle. It has no build for the tests' Python, so it runs in its own environment."""

import json
import subprocess
from functools import cache

from tests.paths import ROOT
from tickertone.workflow.environments import create_environment

IMPORTS = """
import json
import numpy as np
from gensim.models import KeyedVectors, Word2Vec
from gensim.test.utils import datapath
result = None
"""


@cache
def get_gensim_python():
    return create_environment("gensim", ROOT / "envs/gensim.lock")


def run_gensim(code, **variables):
    """Run `code` with `variables` defined, and return the value that it assigns to `result`."""
    definitions = json.dumps(variables, default=str)
    script = f"{IMPORTS}globals().update(json.loads({definitions!r}))\n{code}\n"
    command = [get_gensim_python(), "-I", "-"]
    output = subprocess.check_output(command, input=f"{script}print(json.dumps(result))", text=True)
    return json.loads(output)
