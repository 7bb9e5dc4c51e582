"""The limits and environments that the workflow sets up for the machine it runs on."""

import subprocess

import psutil
import pytest

from tickertone.errors import InputError
from tickertone.workflow import environments
from tickertone.workflow.machine import get_memory_limit, is_local_run


@pytest.mark.parametrize(
    ("membership", "limits", "expected"),
    [
        ("0::/", {"memory.max": "2000000"}, 2_000_000),
        ("0::/job/step", {"job/memory.max": "3000000", "job/step/memory.max": "max"}, 3_000_000),
        ("5:cpu:/\n4:memory:/docker/a", {"memory/memory.limit_in_bytes": "1000000"}, 1_000_000),
        ("0::/", {"memory.max": "max"}, psutil.virtual_memory().total),
    ],
)
def test_the_memory_limit_is_the_lowest_of_the_cgroups(tmp_path, membership, limits, expected):
    files = {f"sys/fs/cgroup/{name}": limit for name, limit in limits.items()}
    for name, text in (files | {"proc/self/cgroup": membership}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{text}\n")
    assert get_memory_limit(tmp_path) == expected


def test_a_cluster_is_not_held_to_the_submitting_hosts_limits():
    assert is_local_run(["--cores", "8", "--jobname", "x", "--config", "jobs=2"])
    for options in (["--profile", "x"], ["--executor=slurm"], ["-j50"], ["--jobs", "2"]):
        assert not is_local_run(options)


def test_an_environment_that_cannot_be_made_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setenv("UV_OFFLINE", "true")
    monkeypatch.setitem(environments.PYTHON_VERSIONS, "gensim", "3.99")
    (lock_file := tmp_path / "gensim.lock").write_text("gensim==4.4.0\n")
    with pytest.raises(InputError, match=r"(?s)for gensim.*uv python install 3\.99.*--sdm conda"):
        environments.create_environment("gensim", lock_file)


def test_a_deleted_environment_is_made_again(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setenv("TICKERTONE_LOCKS", str(tmp_path))
    (tmp_path / "gensim.lock").write_text("")
    (tmp_path / "python.txt").write_text(str(tmp_path / "deleted/bin/python"))
    python = environments.find_interpreter("gensim", tmp_path / "python.txt")
    assert subprocess.check_output([python, "--version"], text=True).startswith("Python 3.13.")
