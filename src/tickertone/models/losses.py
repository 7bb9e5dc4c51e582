"""The loss of each row, in plain arithmetic so that TensorFlow and torch can share it."""

from typing import Any

SIGN_MARGIN = 0.1


def row_losses(true: Any, predicted: Any, sign_penalty: float = 0) -> Any:
    """Squared error, plus a penalty for falling short of a margin on the true score's side.

    >>> round(row_losses(0.3, -0.1, sign_penalty=1), 4), round(row_losses(0.3, 0.7, 1), 4)
    (0.36, 0.16)
    """
    losses = (true - predicted) ** 2
    if not sign_penalty:
        return losses
    sign = true / (abs(true) + 1e-9)
    shortfall = SIGN_MARGIN - sign * predicted
    return losses + sign_penalty * abs(sign) * (shortfall + abs(shortfall)) / 2
