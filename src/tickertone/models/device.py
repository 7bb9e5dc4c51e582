"""Whether there is a GPU to train on."""

import shutil
from importlib.metadata import distributions

from tickertone.errors import InputError


def may_use_gpu() -> bool:
    """As far as can be told without torch, which takes seconds to import."""
    builds = (each.version for each in distributions(name="torch"))
    return bool(shutil.which("nvidia-smi")) and not any(x.endswith("+cpu") for x in builds)


def require_gpu() -> None:
    import torch  # only the jobs that ask for a GPU have it

    if not torch.cuda.is_available():
        raise InputError(
            f"gpus=1 asks for a GPU, but torch {torch.__version__} finds no CUDA device here. "
            "Check the driver and that this build of torch has CUDA, or train on the CPU with "
            "gpus=0."
        )
