class InputError(ValueError):
    """A fault in the user's files or settings. Its message is shown without a traceback."""


class Diverged(InputError):
    """Training gave no usable model. Its run is recorded as failed, and the others go on."""
