"""The student in Keras, for training."""

from tickertone.models.neural.backend import keras, tf
from tickertone.models.neural.batches import Batch
from tickertone.models.neural.layers import BidirectionalLstm, dense, row_of_each_token
from tickertone.models.student.words import COMPANY, RESERVED, Side

WORD_DROPOUT = 0.04  # read as unknown, so that it learns what to make of a new word


class StudentNetwork(keras.Model):
    def __init__(self, words: int, dimensions: int, units: int, dropout: float) -> None:
        super().__init__()
        self.words = self.add_weight((words, dimensions), "zeros")
        self.sides = self.add_weight((len(Side), dimensions), "zeros")
        self.lstm = BidirectionalLstm(dimensions, units)
        self.drop, self.drop_words = map(keras.layers.Dropout, (dropout, WORD_DROPOUT))
        self.combine = dense(4 * units, units, "relu")
        self.head = dense(units, 1)

    def call(self, batch: Batch, training: bool = False) -> tf.Tensor:
        ids, rows = tf.cast(batch.vectors, tf.int32), row_of_each_token(batch.starts)
        is_company = ids == RESERVED.index(COMPANY)
        is_kept = self.drop_words(tf.ones_like(batch.vectors), training=training) > 0
        ids = tf.where(is_kept | is_company, ids, 0)
        inputs = tf.gather(self.words, ids) + tf.one_hot(batch.roles, len(Side)) @ self.sides
        states = self.lstm(self.drop(inputs, training=training), batch.starts)
        at_company = tf.cast(is_company, tf.float32)[:, None]
        count = tf.maximum(tf.math.segment_sum(at_company, rows), 1)
        company = tf.math.segment_sum(states * at_company, rows) / count
        summary = tf.concat([tf.math.segment_max(states, rows), company], axis=1)
        return self.head(self.combine(self.drop(summary, training=training)))[:, 0]
