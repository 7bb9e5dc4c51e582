"""A Keras layer that equals Keras' own bidirectional LSTM, and is several times faster."""

from collections.abc import Callable

from tickertone.models.neural.backend import keras, tf
from tickertone.models.neural.recurrence import DIRECTIONS, GATES, backward, forward


class BidirectionalLstm(keras.layers.Layer):
    """`Bidirectional(LSTM(units, activation="softsign"))`.

    It takes a batch's tokens end to end, [token, feature], and where each row starts.
    """

    def __init__(self, features: int, units: int) -> None:
        super().__init__()
        self.units = units
        width = GATES * units
        self.kernel = self._weight(lambda: keras.initializers.GlorotUniform()((features, width)))
        self.recurrent_kernel = self._weight(
            lambda: keras.initializers.Orthogonal()((units, width))
        )
        self.bias = self._weight(
            lambda: tf.repeat([0.0, 1.0, 0.0, 0.0], units)
        )  # remember, at first

    def _weight(self, draw: Callable[[], tf.Tensor]) -> keras.Variable:
        """A weight in Keras' layout for each direction."""
        value = tf.stack([draw() for _ in range(DIRECTIONS)])
        return self.add_weight(value.shape, initializer=lambda *_, **__: value)

    def call(self, inputs: tf.Tensor, starts: tf.Tensor) -> tf.Tensor:
        """Both directions' outputs at each token."""
        kept_outputs = tf.ones([0, DIRECTIONS, GATES, self.units])  # no dropout
        projected = tf.matmul(inputs, tf.concat(tf.unstack(self.kernel), axis=1))
        projected = tf.reshape(projected, [-1, DIRECTIONS, GATES * self.units]) + self.bias
        outputs = _recur(projected, tf.identity(self.recurrent_kernel), kept_outputs, starts)
        return tf.reshape(outputs, [-1, DIRECTIONS * self.units])


def row_of_each_token(starts: tf.Tensor) -> tf.Tensor:
    return tf.searchsorted(starts[1:], tf.range(starts[-1]), side="right")


@tf.custom_gradient
def _recur(projected: tf.Tensor, *others: tf.Tensor) -> tuple[tf.Tensor, Callable]:
    states = tf.numpy_function(forward, [projected, *others], [tf.float32] * 3, stateful=False)

    def gradient(d_outputs: tf.Tensor) -> list[tf.Tensor | None]:
        arguments = [d_outputs, *states, *others]
        return [
            *tf.numpy_function(backward, arguments, [tf.float32] * 2, stateful=False),
            None,
            None,
        ]

    return states[0], gradient


def dense(inputs: int, outputs: int, activation: str | None = None) -> keras.layers.Dense:
    layer = keras.layers.Dense(outputs, activation)
    layer.build((None, inputs))
    return layer
