"""One fit of a BLSTM, beside Keras' own layers at their best.

Keras gets the quickest of its settings, and its compiling is not counted, as all folds and seeds
can share it. Its rows are padded or cut to their mean length, which no way of batching can better.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from pathlib import Path

import keras
import numpy as np
import pandas as pd

from benchmarks.harness import Bench, Outcome, alternate, timed
from benchmarks.plain_keras import plain_blstm
from tickertone import tokenise
from tickertone.experiment.fitting import make_model
from tickertone.experiment.folds import hold_out, make_folds
from tickertone.experiment.records import Run
from tickertone.models.neural.batches import UNKNOWN, word_table

EPOCHS, TRIAL_EPOCHS = 25, 2


def measure(bench: Bench) -> Iterator[Outcome]:
    [run] = bench.runs(f"{bench.name}_cbow")
    run.settings |= {"epochs": EPOCHS} | ({"patience": EPOCHS} if run.model == "elstm" else {})
    rows = bench.rows()[: bench.pick(400, None)]
    rows = rows.iloc[make_folds(rows, **run.folds)[0][0]]
    fits = {x: plain(run, rows, *x) for x in product([False, True], repeat=2)}
    jit, unroll = best = min(fits, key=lambda x: timed(fits[x], TRIAL_EPOCHS)[0])
    make_model(run).fit(rows[:64], rows["score"][:64])  # loads its compiled loops
    ours = partial(make_model(run).fit, rows, rows["score"])
    seconds, _ = alternate(ours, partial(fits[best], EPOCHS))
    check = f"Keras is quickest with jit_compile={jit} and unroll={unroll}"
    yield Outcome(*seconds, 1, f"{EPOCHS} epochs of {len(rows)} rows", check)


def plain(run: Run, rows: pd.DataFrame, jit: bool, unroll: bool) -> Callable[[int], object]:
    """A compiled network's `fit`, given a number of epochs."""
    settings, size = run.settings, run.settings["batch_size"]
    table = word_table(Path(run.files["vectors"]), settings["standardise_vectors"])
    ids = [table.ids(tokenise(headline)) for headline in rows["headline"]]
    length = int(np.mean(list(map(len, ids))))
    inputs = table.vectors[keras.utils.pad_sequences(ids, length, "int32", "pre", "post", UNKNOWN)]
    scores, options = rows["score"].to_numpy("float32"), {}
    if run.model == "elstm":
        fitted, checked = hold_out(rows, settings["validation_share"], 0)
        options = {"validation_data": (inputs[checked], scores[checked])}
        options["validation_batch_size"] = len(checked)
        inputs, scores = inputs[fitted], scores[fitted]
    whole = len(scores) // size * size  # a short last batch would be compiled apart
    where = {"inside" if run.model == "slstm" else "around": settings["dropout"]}
    model = plain_blstm(*inputs.shape[1:], settings["units"], **where, unroll=unroll)
    optimiser = keras.optimizers.RMSprop(settings["learning_rate"], clipvalue=5)
    model.compile(optimiser, "mse", jit_compile=jit, steps_per_execution=whole // size)
    fit = partial(model.fit, inputs[:whole], scores[:whole], size, verbose=0, **options)
    fit(1)
    return fit
