import subprocess
import sys
from itertools import product

import pytest
import yaml

from tests.paths import ROOT
from tickertone.errors import InputError
from tickertone.models.settings import offered_models, settings_class
from tickertone.study.loading import load_study
from tickertone.study.plan import Plan
from tickertone.study.sources import Sources


def plan(**command_line):
    return Plan(load_study(ROOT, command_line)[0])


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"studdy": "semeval"}, "unknown key 'studdy'. Did you mean 'study'"),
        ({"study": "semval"}, "Choose from: builtin, phrasebank, sample, semeval"),
        ({"folds": {"scheme": "random"}}, "folds.scheme: .*'grouped', 'paper'"),
        ({"models": {"svr": {"c": 1}}}, "models.svr: unknown key 'c'.*C, epsilon"),
        ({"models": {"svr": {"embedding": "bert"}}}, "unknown embedding 'bert'.*cbow, skipgram"),
        ({"models": {"slstm": {"epochs": False}}}, "epochs: should be a number"),
        ({"sweep": {"C": [1, -1]}}, "sweep.C: .*-1"),
        ({"sweep": {"C": [1, 1]}}, "should not repeat"),
        ({"sweep": {"C": list(range(1, 400))}}, "the limit is 100,000"),
        ({"embeddings": {"cbow": {"method": "elmo"}}}, "'cbow', 'skipgram', 'glove'"),
        ({"ablations": {"c": {"vary": {"cost": [1]}}}}, "ablations.c: unknown key 'cost'"),
        ({"ablations": {"c": {"model": "svm"}}}, "unknown model 'svm'"),
        ({"ablations": ["ngram"]}, "unknown ablation 'ngram'. Did you mean 'ngrams'"),
        ({"models": {"ridge": {"alpha": 1}}}, "unknown model 'ridge'.*estimator: module:name"),
        ({"models": {"ridge": {"estimator": "a:b", "gird": {}}}}, "Did you mean 'grid'"),
        ({"models": {"data": {"estimator": "svr"}}}, "that name is taken"),
        ({"models": {"svr_paper": {"estimator": "svr"}}}, "two models would be saved as"),
        ({"models": {"slstm": {"grid": {"fold_scheme": ["paper"]}}}}, "fold_scheme cannot vary"),
        ({"folds": {"count": 3, "used": 3}}, "used should be less than count"),
        ({"models": {"svr": {"embedding": None}}}, "positive: neighbours need an embedding"),
        ({"models": {"vendor": {"estimator": "column"}}}, "models.vendor.column: Field required"),
        ({"mirror": "nowhere"}, "mirror: .*directory"),
    ],
)
def test_a_mistake_is_named_with_the_choices(settings, message):
    with pytest.raises(InputError, match=message):
        plan(**settings)


@pytest.mark.parametrize("study", ["sample", "semeval"])
def test_the_sweep_has_864_different_cells(study):
    cells = [cell for part in plan(study=study).sweeps["svr"].values() for cell in part]
    assert len({str(cell.settings) for cell in cells}) == len({c.name for c in cells}) == 864


def test_an_ablation_varies_one_choice_from_the_papers_best():
    planned = plan()
    reference, *variants = planned.ablations["ablation_replacement"]
    assert reference.settings == planned.finals["svr_paper"].settings
    assert len(variants) == 4 + 3 + 3
    for variant in variants:
        assert len(variant.settings.items() - reference.settings.items()) == 1


def test_command_line_text_is_read_as_values():
    svr = {"epsilon": "1e-3", "company": "off", "ngrams": "2", "aspect": "false"}
    planned = plan(models={"svr": svr, "elstm": "null"}, embeddings={"glove": "null"})
    settings = planned.finals["svr_paper"].settings
    assert [settings[key] for key in svr] == [0.001, "off", "2", False]
    assert not [
        name for name in [*planned.finals, *planned.ablations] if "elstm" in name or "glove" in name
    ]


def test_any_model_takes_a_grid_and_its_embeddings_are_a_further_axis():
    planned = plan(models={"slstm": {"grid": {"dropout": [0.2, 0.5], "units": [21, 50]}}})
    cells = [cell.settings for part in planned.sweeps["slstm"].values() for cell in part]
    tried = [(cell["embedding"], cell["dropout"], cell["units"]) for cell in cells]
    assert tried == list(product(["cbow", "skipgram", "glove"], [0.2, 0.5], [21, 50]))
    assert "slstm" in planned.finals["ensemble"].settings["members"]
    assert [name for name in planned.finals if "slstm" in name] == ["slstm_random"]


def test_a_study_can_do_without_the_sweep_and_list_its_ablations():
    planned = plan(sweep="null", ablations="null")
    assert not (planned.sweeps or planned.ablations) and planned.finals["svr"].settings["C"] == 0.1
    mine = {"mine": {"model": "elstm", "vary": {"units": [5]}}}
    listed = plan(ablations=["ngrams", "masking", mine]).ablations
    assert list(listed) == ["ablation_ngrams", "ablation_masking", "ablation_mine"]


@pytest.mark.parametrize("name", ["sentfin", "tfns", "phrasebank"])
def test_no_model_of_a_study_was_first_trained_on_its_set(name):
    planned = plan(study=name, pretrained=True)
    assert not [file for file in planned.study.data.pretraining if name in str(file)]
    assert ("builtin" in planned.finals) == (name != "sentfin")
    assert planned.finals["transformer"].refits == planned.finals["transformer"].folds["used"] == 1


def test_two_entries_can_be_one_model():
    encoders = {name: {"estimator": "transformer", "encoder": name} for name in ("small", "large")}
    finals = plan(models=encoders).finals
    assert [
        (finals[x].model, finals[x].settings["encoder"], finals[x].refits) for x in encoders
    ] == [
        ("transformer", "small", 3),
        ("transformer", "large", 3),
    ]


@pytest.mark.parametrize("model", offered_models())
def test_the_manual_lists_each_setting_with_its_default(model):
    section = (ROOT / "docs/models.md").read_text().split(f"## {model}\n")[1].split("\n## ")[0]
    written = yaml.safe_load(section.split("```yaml")[1].split("```")[0]) or {}
    kind = settings_class(model)
    settings = {key: x for key, x in written.items() if key not in kind.usual}
    needed = {key: x for key, x in settings.items() if key in ("column", "source")}
    assert kind.checked(settings, "").flat() == kind(**needed).flat()
    assert settings.keys() == kind(**needed).flat().keys()


def test_a_run_says_what_its_command_line_overrides():
    _, changes = load_study(ROOT, {"folds": {"scheme": "paper"}, "seed": 0})
    assert changes == ["folds.scheme=paper"]


def own_study(folder, text):
    (folder / "studies").mkdir(exist_ok=True)
    (folder / "studies/mine.yaml").write_text(text)
    return load_study(ROOT, {})[0]


def test_a_repeated_key_is_refused(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match="line 3 repeats 'folds'"):
        own_study(tmp_path, "data: {train: a.csv}\nfolds: {count: 3}\nfolds: {scheme: time}\n")


def test_a_test_file_is_gold_only_if_it_holds_scores_and_needs_its_companies(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    study = own_study(tmp_path, "data: {train: a.csv, test: b.csv}")
    (tmp_path / "a.csv").write_text("headline,company,score\nUp,Ostra,0.5\n")
    for cell, gold in (("0.5", study.data.test), ("", None)):
        (tmp_path / "b.csv").write_text(f"headline,company,score\nUp,Ostra,{cell}\n")
        assert Sources(study).gold == gold
    (tmp_path / "b.csv").write_text("headline,score\nUp,0.5\n")
    with pytest.raises(InputError, match="no company column"):
        Sources(study)


@pytest.mark.parametrize("name", ["v2", "V10", "latest", "report"])
def test_a_name_that_mlflow_or_a_rule_reserves_is_refused_before_training(name):
    study, _ = load_study(ROOT, {"models": {name: {"estimator": "tfidf"}}})
    with pytest.raises(InputError, match=f"models.{name}: .*Choose another"):
        Plan(study)


def test_planning_loads_no_training_library(tmp_path):
    code = (
        "import sys, pathlib; from tickertone.workflow.hooks import plan_study\n"
        f"plan_study(pathlib.Path({str(ROOT)!r}), dict(pretrained=True))\n"
        "print({'tensorflow', 'torch', 'gensim', 'mlflow', 'sklearn', 'numba'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path) == b"set()\n"


def test_importing_tickertone_loads_no_heavy_library():
    heavy = "{'tensorflow', 'torch', 'gensim', 'mlflow', 'pandas'}"
    code = f"import sys, tickertone.cli, tickertone.study.plan; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
