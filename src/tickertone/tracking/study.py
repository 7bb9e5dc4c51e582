"""Filling MLflow from a finished study's folder. It needs no settings, data or training."""

from pathlib import Path

from tickertone.digests import short_checksum
from tickertone.experiment.records import load_history
from tickertone.experiment.results import load_published
from tickertone.tracking.entries import history_entries, report_entry, study_entries
from tickertone.tracking.registry import register
from tickertone.tracking.relocation import LOGGED
from tickertone.tracking.store import connect_to_write, experiment_of
from tickertone.tracking.sync import Sync
from tickertone.tracking.views import describe_experiment


def log_study(manifest: Path) -> None:
    folder, results = manifest.parent, load_published(manifest)
    with connect_to_write(results.study) as client:
        experiment = (whole := experiment_of(client, results)).experiment_id
        client.set_experiment_tag(experiment, LOGGED, "not yet")
        sync = Sync(client, experiment)
        sync.log_history(history_entries(results, load_history(folder / "records")))
        report = report_entry(results, folder)
        run_ids = sync.log([*study_entries(results), report])
        sync.supersede_the_rest()
        describe_experiment(client, whole, results, run_ids.get(report.fingerprint))
        register(client, results, folder / "models", run_ids)
        client.set_experiment_tag(experiment, LOGGED, short_checksum(manifest))
