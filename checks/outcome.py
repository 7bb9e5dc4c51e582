"""What a study has made, without its times and ids, so that two runs of it can be compared."""

import json
from collections import defaultdict

from tickertone.digests import digest, short_checksum
from tickertone.report.changes import without_changes

# The last two hold the records' checksums, and so their times.
NOT_RESULTS = {"logs", "unfinished", "changes.txt", "changes.csv", "made.json", "study.json"}
VARYING = {"seconds", "fitted_at", "commit"}


def outcome(project, store="mlflow.db"):
    return files(project) | tracked(project, store)


def files(project):
    found = {}
    for file in filter(lambda path: path.is_file(), project.results.rglob("*")):
        name = file.relative_to(project.results)
        if name.parts[0] == "records":
            runs = json.loads(file.read_text())["runs"]
            # As text, because a list that holds NaN does not equal itself.
            found[str(name)] = json.dumps([_without(VARYING, run) for run in runs])
        elif name.name == "report.html":
            found[str(name)] = digest(without_changes(file.read_text(encoding="utf-8")))
        elif not (NOT_RESULTS.intersection(name.parts) or name.match("version-*.txt")):
            found[str(name)] = short_checksum(file)
    return found


def tracked(project, store="mlflow.db"):
    """A list for each run's name, so that a duplicate shows."""
    client, runs, found = project.client(store), project.runs(store), defaultdict(list)
    for run_id, run in runs.items():
        parent = runs.get(run.data.tags.get("mlflow.parentRunId"))
        about = [run.info.status, run.info.lifecycle_stage, run.data.metrics, run.data.params]
        if not parent:
            about.append(sorted(_artifacts(client, run_id)))
            about.append({x: len(client.get_metric_history(run_id, x)) for x in run.data.metrics})
        name = f"run {parent.info.run_name if parent else ''}/{run.info.run_name}"
        found[name] = sorted([*found[name], json.dumps(about, sort_keys=True)])
    versions = client.search_model_versions(f"name = '{project.study}'")
    names = {str(each.version): runs[each.run_id].info.run_name for each in versions}
    aliases = client.get_registered_model(project.study).aliases
    found["model versions"] = sorted(names.values())
    found["aliases"] = {alias: names[str(number)] for alias, number in aliases.items()}
    return dict(found)


def differences(first, second):
    return sorted(key for key in first | second if first.get(key) != second.get(key))


def _without(keys, mapping):
    return {key: value for key, value in mapping.items() if key not in keys}


def _artifacts(client, run_id, folder=None):
    for each in client.list_artifacts(run_id, folder):
        if each.is_dir and each.path != "model/code":
            yield from _artifacts(client, run_id, each.path)
        else:
            yield each.path
