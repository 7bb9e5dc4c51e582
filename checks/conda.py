"""Run the sample study with and without --sdm conda, and compare the results. It needs conda.

python -m checks.conda [SETTING=VALUE ...]
"""

import shutil
import sys
from pathlib import Path
from tempfile import mkdtemp

from checks.outcome import differences, outcome
from checks.project import Project


def main():
    settings, scratch = sys.argv[1:], Path(mkdtemp(prefix="tickertone-conda-"))
    local, conda = (Project.create(scratch / name) for name in ("local", "conda"))
    print(f"Working in {scratch}", flush=True)
    conda.snakemake("--sdm", "conda", config=settings)
    local.snakemake(config=settings)
    expected = outcome(local)
    errors = [f"{name} differs" for name in differences(outcome(conda), expected)]
    if "Nothing to be done" not in conda.snakemake("--sdm", "conda", config=settings):
        errors.append("a second run did work again")
    for file in conda.folder.glob("results/_kept/environments/*/python.txt"):
        if ".snakemake/conda/" not in file.read_text():
            errors.append(f"{file} names an interpreter that is not conda's")
    if errors:
        sys.exit("\n".join(errors))
    print(f"All {len(expected)} files and runs match.")
    shutil.rmtree(scratch)


if __name__ == "__main__":
    main()
