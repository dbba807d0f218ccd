"""The training loop, an epoch at a time, and the model folder that it leaves."""

import copy
import logging
import math
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from random import Random
from typing import Any

import torch

from skillsift.core.errors import SkillsiftError
from skillsift.core.folders import building_folder, write_manifest
from skillsift.core.records import Kind
from skillsift.core.spans import Example
from skillsift.evaluation.marking import mark_texts
from skillsift.evaluation.spans import SpanScores, score_spans
from skillsift.methods.tagger import MERGED, Tagger
from skillsift.methods.tagger.decoding import BEGIN, INSIDE
from skillsift.runtime.conversion.export import export_network
from skillsift.runtime.conversion.pretrained import load_pretrained
from skillsift.runtime.subwords import Subwords
from skillsift.training.network import TaggerNetwork
from skillsift.training.sentences import UNLABELLED, Tagged
from skillsift.training.settings import TrainingSettings

log = logging.getLogger(__name__)

_WARM_UP = 0.1
_HEAD_SPEED_UP = 10

# Subword ids, the positions of the words' first subwords, and the words' tags.
_Row = tuple[list[int], list[int], list[tuple[int, ...]]]


class Trainer:
    """`size` is the number of sentences in an epoch. `about` goes into the manifest."""

    def __init__(
        self,
        layers: Sequence[Kind | None],
        size: int,
        settings: TrainingSettings,
        out: Path,
        about: Mapping[str, Any],
    ) -> None:
        torch.manual_seed(settings.seed)
        self.random = Random(settings.seed)
        self.best: SpanScores | None = None
        self._layers = layers
        self._settings = settings
        self._out = out
        self._about = about
        self._epochs_done = 0
        self._pretrained = pretrained = load_pretrained(settings.base)
        self._subwords = Subwords(pretrained.tokenizer, pretrained.framing)
        width = pretrained.model.config.hidden_size
        self._network = TaggerNetwork(pretrained.model, width, len(layers))
        self._network.to(_device(settings.device))
        self._optimiser = _optimiser(self._network, settings.learning_rate)
        self._rates = [group["lr"] for group in self._optimiser.param_groups]
        # Averaged over about an epoch, the weights score higher and vary less than the last step's.
        self._average: Any = torch.optim.swa_utils.AveragedModel(
            self._network,
            multi_avg_fn=torch.optim.swa_utils.get_ema_multi_avg_fn(
                max(0.0, 1 - 4 * settings.batch_size / size)
            ),
        )

    def tagger(self) -> Tagger:
        """The model as it stands."""
        network = self._average.module
        transitions = network.transitions.detach().cpu().double().numpy()
        layers = list(zip(self._layers, transitions, strict=True))
        return Tagger(self._subwords, network.run, layers, {})

    def run_epoch(self, sentences: Sequence[Tagged], dev: Sequence[Example]) -> None:
        """Learn, and save the model unless an earlier one scored higher on `dev`.

        So a run that is stopped leaves its best model so far.
        """
        started = time.monotonic()
        self._learn(sentences)
        self._epochs_done += 1
        if not dev:
            log.info("Epoch %d: %.0f s", self._epochs_done, time.monotonic() - started)
            self._save({})
            return
        scores = score_spans(dev, mark_texts(self.tagger(), [example.text for example in dev]))
        log.info(
            "Epoch %d: dev strict F1 %s, overlap F1 %s, %.0f s",
            *(self._epochs_done, scores.strict.f1, scores.overlap.f1, time.monotonic() - started),
        )
        if self.best is None or scores.strict.f1.value > self.best.strict.f1.value:
            self.best = scores
            self._save({"dev": asdict(scores)})

    def _learn(self, sentences: Sequence[Tagged]) -> None:
        size = self._settings.batch_size
        batches = _batches(list(_windows(sentences, self._subwords)), size, self.random)
        self._network.train()
        for step, batch in enumerate(batches):
            progress = (self._epochs_done + (step + 0.5) / len(batches)) / self._settings.epochs
            for group, rate in zip(self._optimiser.param_groups, self._rates, strict=True):
                group["lr"] = rate * min(progress / _WARM_UP, (1 - progress) / (1 - _WARM_UP))
            (_loss(self._network, batch) / size).backward()
            torch.nn.utils.clip_grad_norm_(self._network.parameters(), 5.0)
            self._optimiser.step()
            self._optimiser.zero_grad()
            if step % 4 == 0 or step == len(batches) - 1:
                self._average.update_parameters(self._network)

    def _save(self, scores: Mapping[str, Any]) -> None:
        network = copy.deepcopy(self._average.module)
        settings = {
            "framing": self._pretrained.framing.to_dict(),
            "layers": [
                {"name": kind or MERGED, "transitions": transitions.flatten().tolist()}
                for kind, transitions in zip(self._layers, network.transitions, strict=True)
            ],
        }
        record = {
            "base_model": self._settings.base,
            **self._about,
            "training": asdict(self._settings) | {"best_epoch": self._epochs_done},
            "scores": scores,
        }
        with building_folder(self._out, overwrite=True) as folder:
            export_network(network, self._pretrained, folder)
            write_manifest(folder, "tagger", settings, **record)


def _device(name: str) -> torch.device:
    if name == "cuda" and not torch.cuda.is_available():
        raise SkillsiftError("torch finds no CUDA device. Pass --device cpu.")
    return torch.device("cuda" if name != "cpu" and torch.cuda.is_available() else "cpu")


def _optimiser(network: TaggerNetwork, rate: float) -> torch.optim.Optimizer:
    new = [*network.head.parameters(), network.transitions]
    groups: list[dict[str, Any]] = [
        {"params": list(network.encoder.parameters())},
        {"params": new, "lr": rate * _HEAD_SPEED_UP},
    ]
    return torch.optim.AdamW(groups, lr=rate, fused=True)


def _windows(sentences: Sequence[Tagged], subwords: Subwords) -> Iterator[_Row]:
    for sentence in sentences:
        for window in subwords.word_windows(sentence.words):
            tags = list(sentence.tags[window.first_word :][: len(window.positions)])
            tags[0] = tuple(BEGIN if tag == INSIDE else tag for tag in tags[0])
            yield window.ids, window.positions, tags


def _batches(rows: list[_Row], size: int, random: Random) -> list[list[_Row]]:
    """Rows of similar length go together, which saves padding."""
    rows = sorted(rows, key=lambda row: math.log(len(row[0])) + random.uniform(0, 0.3))
    batches = [rows[first : first + size] for first in range(0, len(rows), size)]
    random.shuffle(batches)
    return batches


def _loss(network: TaggerNetwork, batch: list[_Row]) -> torch.Tensor:
    ids, positions, tags = zip(*batch, strict=True)
    scores = network.score(ids)
    at_words = scores[torch.arange(len(batch))[:, None], network.padded(positions, 0)]
    return network.loss(at_words, network.padded(tags, UNLABELLED))
