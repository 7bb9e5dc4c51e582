"""A real Slurm of one node, on loopback, with its own key and its state in one folder."""

import getpass
import os
import shlex
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager

import joblib
import psutil

from checks.project import free_port

PROGRAMS = ("munged", "slurmctld", "slurmd")
SETTINGS = """
ClusterName=tickertone
SlurmctldHost={host}(127.0.0.1)
SlurmctldPort={ports[0]}
SlurmdPort={ports[1]}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser={user}
SlurmdUser={user}
AuthInfo=socket={folder}/munge.socket
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
JobCompType=jobcomp/filetxt
JobCompLoc={folder}/jobs.txt
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SchedulerParameters=batch_sched_delay=0
SlurmdParameters=config_overrides
MinJobAge=86400
GresTypes=gpu
NodeName={host} NodeAddr=127.0.0.1 CPUs={cores} RealMemory={memory} Gres=gpu:1
PartitionName=main Nodes=ALL Default=YES MaxTime=INFINITE State=UP
"""


@contextmanager
def single_node(folder):
    """Yields the environment in which Slurm's commands reach it."""
    search = f"{os.environ['PATH']}:/usr/sbin"
    munged, slurmctld, slurmd = programs = [shutil.which(x, path=search) for x in PROGRAMS]
    if not all(programs):
        raise SystemExit("This needs Slurm: apt-get install slurm-wlm munge")
    _configure(folder)
    environment = {"SLURM_CONF": f"{folder}/slurm.conf", "PATH": f"{folder}/bin:{search}"}
    files = [f"--{kind}-file={folder}/munge.{kind}" for kind in ("key", "pid", "seed")]
    commands = [
        [munged, "--foreground", "--force", f"--socket={folder}/munge.socket", *files],
        [slurmctld, "-D"],
        [slurmd, "-D"],
    ]
    with ExitStack() as stack:
        log = stack.enter_context((folder / "daemons.log").open("w"))
        for command in commands:
            daemon = subprocess.Popen(command, env=os.environ | environment, stdout=log, stderr=log)
            stack.enter_context(daemon)
            stack.callback(daemon.terminate)
        _wait_until_idle(folder, environment)
        stack.callback(slurm, environment, "scancel", "--me")
        yield environment


def slurm(environment, *command):
    done = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)
    return done.stdout


def _configure(folder):
    for name in ("state", "spool", "bin"):
        (folder / name).mkdir(parents=True)
    (folder / "munge.key").touch(0o600)
    (folder / "munge.key").write_bytes(os.urandom(128))
    # Slurm wants a device for a GPU. This one only lets a request for it be granted.
    (folder / "gres.conf").write_text("Name=gpu File=/dev/null\n")
    # The executor calls srun without SLURM_CONF, as a real cluster's settings are in /etc.
    srun = shlex.join(["env", f"SLURM_CONF={folder}/slurm.conf", shutil.which("srun")])
    (folder / "bin/srun").touch(0o700)
    (folder / "bin/srun").write_text(f'#!/bin/sh\nexec {srun} "$@"\n')
    settings = SETTINGS.format(
        folder=folder,
        host=socket.gethostname().split(".")[0],
        user=getpass.getuser(),
        ports=[free_port(), free_port()],
        cores=joblib.cpu_count(),
        memory=psutil.virtual_memory().total // 2**20,
    )
    (folder / "slurm.conf").write_text(settings)


def _wait_until_idle(folder, environment):
    deadline = time.monotonic() + 60
    while slurm(environment, "sinfo", "--noheader", "--format=%T").strip() != "idle":
        if time.monotonic() > deadline:
            raise SystemExit(f"Slurm did not start:\n{(folder / 'daemons.log').read_text()}")
        time.sleep(0.5)
