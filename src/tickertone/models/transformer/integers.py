"""An encoder's products in 8-bit integers, which a CPU with VNNI does several times faster."""

import copy
from collections.abc import Callable

import torch

LARGEST = 127
# Any ordinary text shows which features run large, as they do so on every text.
PROBE = (
    "[ Ostra ] lifts its full-year outlook after Q3 profit rises 12% to $4.5 million, but Brill "
    "Water's shares fall on weak sales; analysts say it won't last."
)


class IntegerLinear(torch.nn.Module):
    """Each token has its own scale and integer sums are exact, so no row affects another.

    A few features are far larger than the rest, and would leave those no digits. So each is
    shrunk, and its weights grown to match (Xiao et al., 2023).
    """

    def __init__(self, linear: torch.nn.Linear, peaks: torch.Tensor) -> None:
        super().__init__()
        weight = linear.weight.detach()
        peaks = peaks.clamp(min=max(float(peaks.mean()), 1e-6))
        self.shrink = (weight.abs().amax(0).clamp(min=1e-6) / peaks).sqrt()
        self.integers, scale = _rounded(weight / self.shrink)
        self.scale = scale.flatten()
        self.bias = torch.zeros(()) if linear.bias is None else linear.bias.detach()

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        integers, scale = _rounded(inputs.reshape(-1, inputs.shape[-1]) * self.shrink)
        sums = torch._int_mm(integers, self.integers.T).float()
        outputs = sums.mul_(scale).mul_(self.scale).add_(self.bias)
        return outputs.reshape(*inputs.shape[:-1], -1)


def _rounded(rows: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """It overwrites `rows`."""
    largest = torch.maximum(rows.amax(1, keepdim=True), -rows.amin(1, keepdim=True))
    scale = largest.clamp_(min=1e-12).div_(LARGEST)
    return rows.mul_(scale.reciprocal()).round_().to(torch.int8), scale


def has_fast_integers() -> bool:
    return bool(torch.cpu.get_capabilities().get("avx512_vnni"))


def in_integers(
    encoder: torch.nn.Module, read_probe: Callable[[torch.nn.Module], object]
) -> torch.nn.Module:
    """A copy, which shares every other weight."""
    copied = copy.deepcopy(encoder, {id(weight): weight for weight in encoder.parameters()})
    linears: dict = {x: name for name, x in copied.named_modules() if type(x) is torch.nn.Linear}
    peaks: dict = {}

    def note_peaks(layer: torch.nn.Module, inputs: tuple) -> None:
        peaks[layer] = inputs[0].abs().reshape(-1, inputs[0].shape[-1]).amax(0)

    for layer in linears:
        layer.register_forward_pre_hook(note_peaks)
    read_probe(copied)
    for layer, layers_peaks in peaks.items():
        copied.set_submodule(linears[layer], IntegerLinear(layer, layers_peaks))
    return copied
