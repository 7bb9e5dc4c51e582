"""Write all of a study but its models and vectors: records, tables, report and submissions."""

import json
import shutil
from pathlib import Path

import numpy as np
import pandas as pd

from tickertone.data.classes import names_of
from tickertone.digests import short_checksum
from tickertone.errors import InputError
from tickertone.experiment.folds import make_folds
from tickertone.experiment.manifest import FILE, Manifest
from tickertone.experiment.prepared import load_prepared
from tickertone.experiment.records import Run, load_embedding_runs, load_runs, save_runs
from tickertone.experiment.results import Results, load_results
from tickertone.experiment.thresholds import to_labels
from tickertone.models.ensemble.estimator import weighted_sum
from tickertone.prediction.catalogue import CHAMPION, Catalogue
from tickertone.report.drawing import as_links
from tickertone.report.figures import all_figures
from tickertone.report.formats import latex, markdown, write_csv
from tickertone.report.leaderboard import for_print
from tickertone.report.page import render_page
from tickertone.report.tables import all_tables, sweeps
from tickertone.study.cache import CACHE
from tickertone.study.trial import FINAL


def write_report(
    folder: Path,
    records: list[Path],
    embeddings: list[Path],
    rows: list[Path],
    predictions: list[Path],
    names: list[str],
    about: dict,
    provenance: dict,
    code: str,
) -> None:
    """`names` are those of `records`. `rows` starts with the training and the test rows."""
    (folder / "data").mkdir(parents=True)
    rows = [file for file in rows if file.stem != "dates" or len(load_prepared(file))]
    rows = [Path(shutil.copy(file, folder / "data")) for file in rows]
    fits = list(zip(names, records, strict=True))
    records = _write_records(folder / "records", fits, predictions, rows[1])
    described = []
    for embedding in load_embedding_runs(embeddings):
        described.append(folder / f"records/embedding_{embedding.name}.json")
        save_runs([embedding], described[-1])
    results = load_results(about, records, described, rows)
    tables = write_findings(results, provenance, folder)
    watermark, figure_cache = results.title if results.sample else "", CACHE / "drawn"
    figures = all_figures(results, tables)
    links = as_links(figures, watermark, figure_cache / f"{results.study}.json", code)
    (folder / "report.html").write_text(render_page(results, tables, links), encoding="utf-8")

    def checksums(files: list[Path]) -> dict[str, str]:
        return {str(file.relative_to(folder)): short_checksum(file) for file in files}

    manifest = Manifest(
        about, checksums(records), checksums(described), checksums(rows), results.left_out()
    )
    manifest.save(folder / FILE)


def _write_records(
    folder: Path, fits: list[tuple[str, Path]], predictions: list[Path], test: Path
) -> list[Path]:
    """Each final run gets its test predictions. An ensemble comes after its members."""
    outcomes = {name: x for file in predictions for name, x in json.loads(file.read_text()).items()}
    means = {name: np.mean(each["predicted"], axis=0) for name, each in outcomes.items()}
    for name, fit in fits:
        first, *_ = runs = load_runs([fit])
        if first.group == FINAL:
            first.digests["test"] = short_checksum(test)
        if name in outcomes:
            first.test_predictions = outcomes[name]["predicted"]
            first.artifacts |= outcomes[name]["artifacts"]
            _add_costs(first, [outcomes[name]])
        elif first.group == FINAL and not first.failure:
            total = weighted_sum(first.artifacts["weights"], means, len(next(iter(means.values()))))
            first.test_predictions = [total.clip(-1, 1).tolist()]
            _add_costs(first, [outcomes[part] for part in first.parts])
        save_runs(runs, folder / f"{name}.json")
    return [folder / f"{name}.json" for name, _ in fits]


def _add_costs(final: Run, parts: list[dict]) -> None:
    final.megabytes = round(sum(part["megabytes"] for part in parts), 3)
    if parts and all(speeds := [part["rows_per_second"] for part in parts]):
        final.rows_per_second = float(f"{1 / sum(1 / speed for speed in speeds):.2g}")


def write_findings(results: Results, provenance: dict, folder: Path) -> dict[str, pd.DataFrame]:
    """Returns the tables."""
    folders = {label: run.folder for label, run in results.usable().items()}
    if not folders:
        raise InputError("\n".join(["No model has a result.", *results.failures()]))
    if champion := results.champion():
        folders[CHAMPION] = champion.folder
    (folder / "models").mkdir()
    Catalogue(results.study, results.sample, **provenance, folders=folders).save(folder / "models")
    _write_tables(results, tables := all_tables(results), folder)
    (folder / "predictions").mkdir()
    for label, run in results.usable().items():
        scores = np.mean(run.test_predictions, axis=0)
        pairs = zip(results.test["id"], scores, strict=True)
        submission = [{"id": id_, "sentiment score": x} for id_, x in pairs]
        if results.classes:
            names = names_of(to_labels(scores, run.thresholds, results.classes))
            submission = [x | {"label": name} for x, name in zip(submission, names, strict=True)]
        (folder / f"predictions/{label}.json").write_text(json.dumps(submission))
    return tables


def _write_tables(results: Results, tables: dict[str, pd.DataFrame], folder: Path) -> None:
    files = {name if name == "leaderboard" else f"tables/{name}": x for name, x in tables.items()}
    files |= {f"{label}/sweep": cells for label, cells in sweeps(results).items()}
    for name, table in files.items():
        write_csv(table.assign(study=results.title), folder / f"{name}.csv")
    folds = enumerate(make_folds(results.train, **results.folds))
    held_out = sorted((row + 1, fold) for fold, (_, held) in folds for row in held)
    write_csv(pd.DataFrame(held_out, columns=["row", "fold"]), folder / "data/folds.csv")
    caption = (
        f"The study {results.title}. Test scores are the mean ± standard deviation over seeds. "
        "Brackets hold 95% bootstrap intervals."
    )
    for suffix, typeset in ((".md", markdown), (".tex", latex)):
        text = typeset(for_print(tables["leaderboard"]), caption)
        (folder / f"leaderboard{suffix}").write_text(text, encoding="utf-8")
