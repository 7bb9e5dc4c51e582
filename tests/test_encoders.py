"""Encoders as people save and publish them."""

import json
import shutil

import pandas as pd
import pytest
import torch
from safetensors.torch import load_file, save_file
from transformers import AutoConfig, AutoModel

from tests.defaults import default_model
from tests.tiny_encoder import save_tiny_encoder
from tickertone.errors import InputError
from tickertone.models.transformer.encoders import pinned
from tickertone.workflow.steps.fit import Fit
from tickertone.workflow.steps.pretrain import pretrain_model

ROWS = pd.DataFrame(
    {"headline": ["profit rises", "profit falls as sales fall and costs rise"], "company": ""}
)
SIZES = {"hidden_size": 8, "intermediate_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1}
OLD, NEW = "a" * 40, "b" * 40


@pytest.fixture
def folder(tmp_path):
    return save_tiny_encoder(tmp_path / "encoder", ROWS["headline"])


def fit(encoder, **settings):
    model = default_model("transformer", encoder=str(encoder), epochs=1)
    return model.set_params(**settings).fit(ROWS, [0.5, -0.5])


def change(file, **values):
    file.write_text(json.dumps(json.loads(file.read_text()) | values))


def replace_weights(folder, kind, **sizes):
    config = AutoConfig.for_model(kind, **SIZES | {"vocab_size": 20, "pad_token_id": 0} | sizes)
    AutoModel.from_config(config).save_pretrained(folder)


@pytest.mark.parametrize("kind", ["bert", "roberta", "xlm-roberta"])
def test_a_folder_with_no_tokeniser_is_refused(tmp_path, kind):
    replace_weights(tmp_path, kind)
    with pytest.raises(InputError, match="tokeniser knows no words"):
        fit(tmp_path)


def test_another_models_tokeniser_is_refused(folder):
    replace_weights(folder, "bert", vocab_size=5)
    with pytest.raises(InputError, match="not of one model"):
        fit(folder)


def test_only_the_pooler_may_be_missing(folder):
    weights = load_file(file := folder / "model.safetensors")
    weights = {name: x.clone() for name, x in weights.items() if "pooler" not in name}
    save_file(weights, file)
    fit(folder)
    save_file({f"backbone.{name}": x for name, x in weights.items()}, file)
    with pytest.raises(InputError, match=r"lacks 37 of the weights.* such as backbone"):
        fit(folder)
    file.write_bytes(file.read_bytes()[:-9])
    with pytest.raises(InputError, match="Cannot load the encoder"):
        fit(folder)


def test_a_left_padding_tokeniser_scores_as_a_right_padding_one(folder):
    expected = fit(folder).predict(ROWS)
    change(folder / "tokenizer_config.json", padding_side="left")
    model = fit(folder)
    assert model.predict(ROWS) == pytest.approx(expected, abs=1e-6)
    assert model.predict(ROWS[:1]) == pytest.approx(expected[:1], abs=1e-6)


@pytest.mark.parametrize("kind", ["bert", "roberta"])
def test_an_encoder_with_few_positions_reads_every_word(folder, kind):
    replace_weights(folder, kind, max_position_embeddings=8)
    texts = ["profit " * at + "falls " + "profit " * (29 - at) for at in range(30)]
    rows = pd.DataFrame({"headline": ["profit " * 30, *texts], "company": ""})
    plain, *changed = fit(folder).predict_unclipped(rows)
    assert min(abs(changed - plain)) > 1e-6


def test_a_hub_encoders_commit_is_chosen_and_recorded(folder, tmp_path, monkeypatch):
    """In a cache of the Hub, which holds two commits that differ in their number of layers."""
    cached = tmp_path / "hub/models--ostra--tiny"
    for commit, layers in {OLD: 1, NEW: 2}.items():
        copy = shutil.copytree(folder, cached / "snapshots" / commit)
        change(copy / "config.json", num_hidden_layers=layers)
    (cached / "refs").mkdir()
    (cached / "refs/main").write_text(NEW)
    (cached / "refs/v1").write_text(OLD)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(cached.parent))
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    for revision, commit, layers in [("", NEW, 2), ("@v1", OLD, 1), (f"@{OLD}", OLD, 1)]:
        model = fit(f"ostra/tiny{revision}")
        assert len(model.encoder_.encoder.layer) == layers
        assert model.artifacts() == {"encoder": {"source": f"ostra/tiny@{commit}"}}
    model.write(tmp_path / "start")
    assert fit("ostra/tiny", start=tmp_path / "start").artifacts() == model.artifacts()
    with pytest.raises(InputError, match="ostra/tiny@v2"):
        pinned("ostra/tiny@v2")


@pytest.mark.skipif(torch.cuda.is_available(), reason="needs a machine without CUDA")
def test_a_job_that_asks_for_a_gpu_does_not_train_on_the_cpu(tmp_path):
    with pytest.raises(InputError, match="gpus=1"):
        pretrain_model(None, tmp_path, tmp_path, gpu=1)
    with pytest.raises(InputError, match="gpus=1"):
        Fit.from_job(None, {}, gpu=1)
