"""Write the words and vectors of a gensim pickle. It runs in gensim's environment."""

import json
import sys
from pathlib import Path

import numpy as np
from gensim.models import KeyedVectors

if __name__ == "__main__":
    keyed = KeyedVectors.load(json.load(sys.stdin)["file"])
    keyed = getattr(keyed, "wv", keyed)  # a whole saved model holds its vectors there
    np.save(Path(sys.argv[1], "vectors.npy"), keyed.vectors)
    words = list(map(str, keyed.index_to_key))
    Path(sys.argv[1], "result.json").write_text(json.dumps({"words": words}))
