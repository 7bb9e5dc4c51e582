"""Fine-tuning the encoder, and predicting with it."""

import math
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd
import torch
from numpy.typing import ArrayLike
from transformers import get_linear_schedule_with_warmup

from tickertone.companies.companies import Company
from tickertone.companies.targets import Role, Target, mark, swap_names, targets_in
from tickertone.companies.words import ORDINARY
from tickertone.data.classes import classes_of
from tickertone.models.base import Model
from tickertone.models.losses import row_losses
from tickertone.models.settings import with_settings
from tickertone.models.transformer import Settings
from tickertone.models.transformer.encoders import freeze, open_encoder, pinned
from tickertone.models.transformer.integers import PROBE, has_fast_integers, in_integers
from tickertone.models.transformer.windows import (
    Windows,
    in_windows,
    predict_rows,
    training_batches,
)
from tickertone.progress import Progress
from tickertone.text.known import LINK
from tickertone.text.numbers import with_comparisons

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
WARMUP_SHARE = 0.1


@with_settings
class Transformer(Settings, Model):
    def fit(self, rows: pd.DataFrame, scores: ArrayLike) -> Self:
        torch.set_num_threads(self.threads)
        torch.manual_seed(self.seed)
        if self.start:
            self.read(self.start)
        else:
            self._load_encoder(source := pinned(self.encoder))
            self.encoder_.config.fine_tuned_from = source  # saved with it, so pretraining keeps it
        if self.on_classes and (classes := classes_of(scores)):
            self._new_head(classes)
        freeze(self.encoder_, self.frozen_layers)
        weights = [*self.encoder_.parameters(), *self.head_.parameters()]
        optimiser = torch.optim.AdamW(weights, self.learning_rate, fused=True)
        targets = targets_in(rows)
        windows = len(self._tokenise(targets)[0])
        steps = self.epochs * math.ceil(windows / self.batch_size)
        schedule = get_linear_schedule_with_warmup(optimiser, int(WARMUP_SHARE * steps), steps)
        true = torch.tensor(np.asarray(scores, np.float32), device=DEVICE)
        random = np.random.default_rng(self.seed)
        progress = Progress("This fit of the transformer", steps)
        self.losses_ = []
        self.encoder_.train(self.dropout)
        for _ in range(self.epochs):
            texts, owners = self._tokenise(swap_names(targets, self.swap_names, random))
            total = 0.0
            for batch in training_batches(texts, self.batch_size, random):
                with torch.autocast(DEVICE.type, torch.bfloat16, enabled=_has_fast_bfloat16()):
                    predicted = self._forward(self.encoder_, [texts[row] for row in batch])
                losses = self._losses(true[[owners[x] for x in batch]], predicted.float())
                losses.mean().backward()
                torch.nn.utils.clip_grad_norm_(weights, 1.0)
                optimiser.step()
                schedule.step()
                optimiser.zero_grad()
                total += losses.sum().item()
                progress.update()
            self.losses_.append(total / len(texts))
        for weight in self.encoder_.eval().parameters():
            weight.data.copy_(weight.data.half())  # as it is saved
        return self

    @torch.inference_mode()
    def predict_unclipped(self, rows: pd.DataFrame) -> np.ndarray:
        return predict_rows(self._tokenise(targets_in(rows)), self._scores)

    def curves(self) -> dict[str, list[float]]:
        return {"loss": self.losses_}

    def artifacts(self) -> dict[str, Any]:
        return {"encoder": {"source": getattr(self.encoder_.config, "fine_tuned_from", None)}}

    def known_words(self) -> Iterable[str]:
        return ORDINARY

    def packages(self) -> set[str]:
        return {"torch", "tqdm", "transformers"}

    def write(self, folder: Path) -> None:
        halves = {name: weight.data.half() for name, weight in self.encoder_.named_parameters()}
        self.encoder_.save_pretrained(folder, state_dict=self.encoder_.state_dict() | halves)
        self.tokeniser_.save_pretrained(folder)
        head = (each.detach().cpu() for each in self.head_.parameters())
        np.savez(folder / "head.npz", *head, *self.classes_)

    def read(self, folder: Path) -> Self:
        self._load_encoder(str(folder))
        with np.load(folder / "head.npz") as saved:
            weight, bias, *classes = map(torch.from_numpy, saved.values())
        self._new_head(list(map(float, classes)))
        self.head_.load_state_dict({"weight": weight, "bias": bias})
        return self

    def _load_encoder(self, source: str) -> None:
        self.tokeniser_, self.encoder_ = open_encoder(source)
        self.encoder_.to(DEVICE)
        vars(self).pop("predictor_", None)
        self._new_head([])

    def _new_head(self, classes: list[float]) -> None:
        """An output for each class or, with none, one for the score."""
        self.classes_: list[float] = classes
        sizes = self.encoder_.config.hidden_size, len(classes) or 1
        self.head_: torch.nn.Linear = torch.nn.Linear(*sizes, device=DEVICE)

    def _losses(self, true: torch.Tensor, outputs: torch.Tensor) -> torch.Tensor:
        if not self.classes_:
            return row_losses(true, outputs[:, 0], self.sign_penalty)
        places = torch.searchsorted(true.new_tensor(self.classes_), true)
        return torch.nn.functional.cross_entropy(outputs, places, reduction="none")

    def _scores(self, texts: list[list[int]]) -> np.ndarray:
        outputs = self._forward(self.predictor_, texts).cpu()
        return (
            outputs.softmax(1).numpy() @ self.classes_ if self.classes_ else outputs[:, 0].numpy()
        )

    @cached_property
    def predictor_(self) -> torch.nn.Module:
        if self.precision != "int8" or DEVICE.type != "cpu" or not has_fast_integers():
            return self.encoder_
        probe = self._tokenise([(PROBE, Company(""))])[0][:1]
        return in_integers(self.encoder_, lambda encoder: self._forward(encoder, probe))

    def _tokenise(self, targets: list[Target]) -> Windows:
        texts = [
            "".join(
                f"[ {text} ]" if role == Role.TARGET else text.replace("[", "(").replace("]", ")")
                for text, role in mark(headline, company, self.markers)
            )
            if company.name
            else headline or "."  # an encoder needs at least one token
            for headline, company in targets
        ]
        if not self.read_links:
            texts = [LINK.sub("", text) or "." for text in texts]
        if self.compare_numbers:
            texts = list(map(with_comparisons, texts))
        return in_windows(texts, self.tokeniser_, self.encoder_)

    def _forward(self, encoder: torch.nn.Module, texts: list[list[int]]) -> torch.Tensor:
        batch = self.tokeniser_.pad(
            {"input_ids": texts},
            padding_side="right",  # on the left, it would shift the words' positions
            return_attention_mask=True,
            return_tensors="pt",
        ).to(DEVICE)
        states = encoder(**batch).last_hidden_state
        present = batch["attention_mask"].unsqueeze(-1)
        return self.head_((states * present).sum(1) / present.sum(1))


def _has_fast_bfloat16() -> bool:
    """Elsewhere bfloat16 is emulated, and slower than float32."""
    if DEVICE.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))
