"""The limits that the default profile gives Snakemake, which takes --cores at its word."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import joblib
import psutil

from tickertone.models.device import may_use_gpu

MAX_GPU_JOBS = 2  # at once, which a small GPU has the memory for
CLUSTER_OPTION = re.compile(r"(--(executor|jobs|profile)(=|$)|-[ej])")
CGROUP_LIMIT_FILES = {"": "memory.max", "memory": "memory.limit_in_bytes"}  # versions 2 and 1


def is_local_run(arguments: Sequence[str]) -> bool:
    """Return whether Snakemake's `arguments` name no executor, job count or profile."""
    return not (os.environ.get("SNAKEMAKE_PROFILE") or any(map(CLUSTER_OPTION.match, arguments)))


def count_cores() -> int:
    """Return the number of cores available, within any container's quota."""
    return joblib.cpu_count()


def get_resource_limits() -> dict[str, int]:
    """Return the value of Snakemake's --resources for this machine."""
    limits = {"cpu_cores": count_cores(), "mem_mb": get_memory_limit() // 10**6}
    return limits | ({"gpu_jobs": MAX_GPU_JOBS} if may_use_gpu() else {})


def get_memory_limit(root: Path = Path("/")) -> int:
    """Return the memory in bytes: the host's, or a container's or Slurm allocation's if lower."""
    return min([psutil.virtual_memory().total, *_read_cgroup_limits(root)])


def _read_cgroup_limits(root: Path) -> Iterator[int]:
    membership = root / "proc/self/cgroup"
    for line in membership.read_text().splitlines() if membership.exists() else []:
        _, controller, path = line.split(":", 2)
        if controller not in CGROUP_LIMIT_FILES:
            continue
        group = Path(path.lstrip("/"))
        for ancestor in [group, *group.parents]:
            file = root / "sys/fs/cgroup" / controller / ancestor / CGROUP_LIMIT_FILES[controller]
            if file.exists() and (limit := file.read_text().strip()).isdecimal():
                yield int(limit)
