import os
from pathlib import Path

ROOT = Path(__file__).parents[1]
SAMPLE = ROOT / "src/tickertone/data/sample"
CASES = ROOT / "tests/cases"
MIRROR = Path(os.environ.get("TICKERTONE_MIRROR", ROOT.parent / "shared/data"))
