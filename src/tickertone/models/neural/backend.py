"""Keras on TensorFlow in float32, whatever KERAS_BACKEND or keras.json asks for.

Keras chooses once, when it or TensorFlow is first imported, so the networks take both from here.
"""

import os
from pathlib import Path

from tickertone.errors import InputError

__all__ = ["keras", "tf"]

_users_choice = os.environ.get("KERAS_BACKEND")
os.environ["KERAS_BACKEND"] = "tensorflow"
os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
_terminal = os.dup(2)
try:
    with Path(os.devnull).open("w") as _nowhere:
        os.dup2(_nowhere.fileno(), 2)  # some of its notices heed no setting
    import keras
    import tensorflow as tf
finally:  # the user's other programs keep their own choice
    os.dup2(_terminal, 2)
    os.close(_terminal)
    del os.environ["KERAS_BACKEND"]
    if _users_choice is not None:
        os.environ["KERAS_BACKEND"] = _users_choice

if keras.config.backend() != "tensorflow":
    raise InputError(
        f"This model needs Keras on TensorFlow, but Keras is already running on "
        f"{keras.config.backend()} here. Train it before importing Keras, or start Python "
        "with KERAS_BACKEND=tensorflow."
    )
keras.config.set_floatx("float32")
