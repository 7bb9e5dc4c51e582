"""The attention network in Keras, for training."""

from tickertone.companies.targets import Role
from tickertone.models.attention import ROLE_SCALE
from tickertone.models.neural.backend import keras, tf
from tickertone.models.neural.batches import Batch
from tickertone.models.neural.layers import BidirectionalLstm, dense, row_of_each_token


class AttentionNetwork(keras.Model):
    def __init__(self, dimensions: int, units: int, dropout: float) -> None:
        super().__init__()
        self.lstm = BidirectionalLstm(dimensions + len(Role), units)
        self.drop = keras.layers.Dropout(dropout)
        self.compare = dense(4 * units, units, "tanh")
        self.relevance = dense(units, 1)
        self.combine = dense(4 * units, units, "tanh")
        self.head = dense(units, 1)

    def call(self, batch: Batch, training: bool = False) -> tf.Tensor:
        weights, states, target = self._attend(batch, training)
        attended = tf.math.segment_sum(weights[:, None] * states, row_of_each_token(batch.starts))
        summary = self.drop(tf.concat([attended, target], axis=1), training=training)
        return self.head(self.combine(summary))[:, 0]

    def _attend(self, batch: Batch, training: bool) -> tuple[tf.Tensor, ...]:
        """Each token's weight and state, and each row's mean state at its target."""
        rows = row_of_each_token(batch.starts)
        roles = tf.one_hot(batch.roles, len(Role))
        words = self.drop(batch.vectors * roles[:, Role.WORD, None], training=training)
        states = self.lstm(tf.concat([words, ROLE_SCALE * roles], axis=1), batch.starts)
        at_target = roles[:, Role.TARGET, None]
        target = tf.math.segment_sum(states * at_target, rows) / tf.math.segment_sum(
            at_target, rows
        )
        logits = self.relevance(self.compare(tf.concat([states, tf.gather(target, rows)], axis=1)))
        odds = tf.exp(logits[:, 0])  # tanh bounds the logits
        return odds / tf.gather(tf.math.segment_sum(odds, rows), rows), states, target
