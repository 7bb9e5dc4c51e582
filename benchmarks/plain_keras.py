"""The paper's BLSTMs in Keras' own layers."""

import keras
from keras.layers import LSTM, Bidirectional, Dense, Dropout


def plain_blstm(
    steps: int | None,
    dimensions: int,
    units: int,
    inside: float = 0,
    around: float = 0,
    unroll: bool = False,
) -> keras.Sequential:
    options = {"activation": "softsign", "dropout": inside, "recurrent_dropout": inside}
    options["unroll"] = unroll
    return keras.Sequential(
        [
            keras.Input((steps, dimensions)),
            Dropout(around),
            Bidirectional(LSTM(units, return_sequences=True, **options)),
            Dropout(around),
            Bidirectional(LSTM(units, **options)),
            Dropout(around),
            Dense(1),
        ]
    )
