import keras
import numpy as np
import pandas as pd
import pytest
import tensorflow as tf

from benchmarks.plain_keras import plain_blstm
from tests.defaults import default_model
from tickertone import score
from tickertone.experiment.folds import hold_out
from tickertone.models.attention.network import AttentionNetwork
from tickertone.models.neural.batches import Batch, Sequences
from tickertone.models.neural.layers import BidirectionalLstm
from tickertone.models.neural.stacked_network import StackedNetwork

DIMENSIONS, UNITS = 6, 5
LENGTHS = [4, 1, 7]
random = np.random.default_rng(0)


def in_keras_order(values):
    """Our arrays, which stack the two directions, as Keras lists them."""
    lstms = [values[start : start + 3] for start in range(0, len(values) - 2, 3)]
    by_direction = [weight[way] for lstm in lstms for way in (0, 1) for weight in lstm]
    return [np.array(value) for value in [*by_direction, *values[len(lstms) * 3 :]]]


def random_batch(lengths):
    vectors = 3 * random.standard_normal((sum(lengths), DIMENSIONS), np.float32)
    return Batch(
        vectors, np.zeros(len(vectors), np.int32), np.cumsum([0, *lengths], dtype=np.int32)
    )


def twins(**dropout):
    ours = StackedNetwork(DIMENSIONS, UNITS, 0, **dropout)
    ours.values[:] = random.normal(0, 0.5, len(ours.values))
    plain = plain_blstm(None, DIMENSIONS, UNITS)
    plain.set_weights(in_keras_order(ours.weights))
    return ours, plain


def note_masks(network):
    masks, draw = [], network.masks

    def drawing(*arguments):
        masks.append(draw(*arguments))
        return masks[-1]

    network.masks = network.first.masks = network.second.masks = drawing
    return masks


def assert_all_close(ours, theirs):
    for mine, expected in zip(ours, theirs, strict=True):
        np.testing.assert_allclose(mine, expected, rtol=1e-4, atol=2e-5)


@pytest.mark.parametrize("dropout", [0, 0.5])
def test_outputs_and_gradients_match_keras_on_each_row_alone(dropout):
    ours, plain = twins(around=dropout)
    masks, batch, true = note_masks(ours), random_batch(LENGTHS), np.float32([0.5, -1, 0])
    batch.vectors[2] = 0  # an unknown word, which must be read and not masked
    outputs = ours.forward(batch, training=True)
    *before, between, after = (mask for mask in masks if len(mask))
    inputs, (_, first, _, second, _, head) = batch.vectors * (before or [1])[0], plain.layers
    with tf.GradientTape() as tape:
        rows = zip(*(np.split(x, batch.starts[1:-1]) for x in (inputs, between)), strict=True)
        summaries = tf.concat([second(first(row[None]) * kept) for row, kept in rows], axis=0)
        expected = head(summaries * after)[:, 0]
        loss = tf.reduce_sum((expected - true) ** 2)
    assert_all_close([outputs], [expected])
    assert_all_close(
        in_keras_order(ours.backward(2 * (outputs - true))),
        tape.gradient(loss, plain.trainable_weights),
    )


def test_dropout_inside_matches_keras_given_the_same_masks():
    network, _ = twins()
    masks, batch, ours = note_masks(network), random_batch([4, 4, 4]), network.first
    outputs, inputs = ours.forward(batch.vectors, batch.starts, 0.4), tf.constant(batch.vectors)
    with tf.GradientTape() as tape:
        tape.watch(inputs)
        halves, weights = [], []
        for way in (0, 1):
            cell = keras.layers.LSTMCell(UNITS, "softsign", dropout=0.4, recurrent_dropout=0.4)
            cell.build((None, DIMENSIONS))
            cell.set_weights([weight[way] for weight in network.weights[:3]])
            cell.get_dropout_mask = lambda _, way=way: masks[0][way]
            cell.get_recurrent_dropout_mask = lambda _, way=way: masks[1][:, way].swapaxes(0, 1)
            state, steps = [tf.zeros((3, UNITS))] * 2, {}
            for step in range(4)[:: -1 if way else 1]:
                steps[step], state = cell(inputs[step::4], state, training=True)
            halves.append(tf.stack([steps[step] for step in range(4)], axis=1))
            weights += cell.trainable_weights
        expected = tf.reshape(tf.concat(halves, axis=-1), outputs.shape)
        loss = tf.reduce_sum(expected**2)
    d_weights = ours.backward(2 * outputs)
    assert_all_close([outputs], [expected])
    assert_all_close(
        [ours.d_inputs(), *(weight[way] for way in (0, 1) for weight in d_weights)],
        tape.gradient(loss, [inputs, *weights]),
    )


def test_masks_and_first_weights_are_drawn_as_keras_draws_them():
    network = StackedNetwork(300, 21, seed=0)
    mask = network.masks(0.4, 300, 301)
    assert np.unique(mask).tolist() == pytest.approx([0, 1 / 0.6])
    assert mask.mean() == pytest.approx(1, abs=0.01)
    theirs = plain_blstm(None, 300, 21).get_weights()
    for mine, expected in zip(in_keras_order(network.weights), theirs, strict=True):
        assert mine.std() == pytest.approx(expected.std(), rel=0.3 if mine.size < 99 else 0.04)
        assert mine.ndim > 1 or mine.tolist() == expected.tolist()
    assert_all_close([network.weights[1][0] @ network.weights[1][0].T], [np.eye(21)])


def test_our_keras_layer_matches_keras_own():
    ours, batch = BidirectionalLstm(DIMENSIONS, UNITS), random_batch(LENGTHS)
    plain = plain_blstm(None, DIMENSIONS, UNITS).layers[1]
    plain.set_weights([weight[way] for way in (0, 1) for weight in ours.get_weights()])
    with tf.GradientTape(persistent=True) as tape:
        outputs, rows = ours(batch.vectors, batch.starts), np.split(batch.vectors, [4, 5])
        expected = tf.concat([plain(row[None])[0] for row in rows], axis=0)
        losses = [tf.reduce_sum(each**2) for each in (outputs, expected)]
    assert_all_close([outputs], [expected])
    assert_all_close(
        [x[way] for way in (0, 1) for x in tape.gradient(losses[0], ours.trainable_weights)],
        tape.gradient(losses[1], plain.trainable_weights),
    )


def test_attention_predicts_what_its_keras_network_gives(train, unseen, vectors):
    model = default_model("attention", vectors, epochs=1).fit(train[:100], train["score"][:100])
    network = AttentionNetwork(model.table_.vectors.shape[1], model.units, model.dropout)
    network.set_weights(model.weights_)
    expected = network(model.encode(unseen).batch(np.arange(len(unseen))))
    assert_all_close([model.predict_unclipped(unseen)], [expected])


def test_a_blstm_predicts_what_keras_gives_with_its_weights(train, unseen, vectors):
    model = default_model("slstm", vectors, epochs=1, padding="paper").fit(train, train["score"])
    plain = plain_blstm(None, dimensions := model.table_.vectors.shape[1], model.units)
    plain.set_weights(in_keras_order(model.weights_))
    padded = model.encode(unseen).batch(np.arange(len(unseen))).vectors
    expected = plain(padded.reshape(len(unseen), -1, dimensions))[:, 0]
    assert_all_close([model.predict_unclipped(unseen)], [expected])


def test_training_takes_the_steps_that_keras_fit_takes():
    ours, plain = twins()
    table, ids = random_batch([20]).vectors, random.integers(20, size=(8, 5))
    scores = np.linspace(-30, 40, 8, dtype=np.float32)  # large enough for gradients to be clipped
    losses = [ours.run_epoch(Sequences(table, ids.tolist()), scores, 8, 0.001) for _ in range(3)]
    plain.compile(keras.optimizers.RMSprop(0.001, clipvalue=5), "mse")
    history = plain.fit(table[ids], scores, batch_size=8, epochs=3, verbose=0).history
    assert losses == pytest.approx(history["loss"], rel=1e-4)
    assert_all_close(in_keras_order(ours.weights), plain.get_weights())


@pytest.mark.parametrize("name", ["slstm", "elstm"])
def test_it_learns_and_a_seed_fixes_the_result(train, unseen, vectors, name):
    first, again = (
        default_model(name, vectors, epochs=25).fit(train, train["score"]).predict(unseen)
        for _ in range(2)
    )
    assert score(unseen["score"], first, unseen["headline"])["metric1"] > 0.4
    assert first.tolist() == again.tolist()


@pytest.mark.parametrize("restore_best", [False, True])
def test_early_stopping(train, vectors, restore_best):
    rows = train[:150]
    settings = {"patience": 2, "learning_rate": 0.02, "restore_best": restore_best}
    model = default_model("elstm", vectors, **settings).fit(rows, rows["score"])
    losses = model.curves()["validation_loss"]
    held = rows.iloc[hold_out(rows, 0.1, seed=0)[1]]
    assert np.argmin(losses) == len(losses) - 3
    kept_loss = np.mean((model.predict_unclipped(held) - held["score"]) ** 2)
    assert kept_loss == pytest.approx(min(losses) if restore_best else losses[-1], rel=1e-4)


@pytest.mark.parametrize(("padding", "reads_the_end"), [("masked", True), ("paper", False)])
def test_only_the_papers_padding_cuts_a_headline(train, vectors, padding, reads_the_end):
    model = default_model("slstm", vectors, epochs=1, padding=padding).fit(train, train["score"])
    long = pd.DataFrame({"headline": ["shares " * 21 + end for end in ("soar", "plunge")]})
    first, second = model.predict(long)
    assert (abs(first - second) > 1e-6) == reads_the_end
