"""Fine-tune an encoder as a tagger, and save the epoch that is best on the dev data."""

import copy
import logging
import math
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

import torch

from skillsift.core.errors import SkillsiftError
from skillsift.core.folders import building_folder, check_destination, write_manifest
from skillsift.core.records import KINDS, Kind
from skillsift.core.spans import Example, Method
from skillsift.evaluation.spans import SpanScores, score_spans
from skillsift.methods.tagger import MERGED, Tagger
from skillsift.methods.tagger.decoding import BEGIN, INSIDE
from skillsift.pipeline.document import Document
from skillsift.runtime.subwords import Subwords
from skillsift.training.augmentation import add_commas, swap_terms
from skillsift.training.export import export_network
from skillsift.training.network import TaggerNetwork
from skillsift.training.pretrained import Pretrained, load_pretrained
from skillsift.training.sentences import UNLABELLED, Tagged, tag_sentences
from skillsift.training.settings import TrainingSettings

log = logging.getLogger(__name__)

_WARM_UP = 0.1
_HEAD_SPEED_UP = 10
_COMMA_SHARE = 0.5
_SWAP_SHARE = 0.15


def train_tagger(
    train: Sequence[Example],
    dev: Sequence[Example],
    out: Path,
    settings: TrainingSettings,
    *,
    terms: Sequence[str] = (),
    about: Mapping[str, Any] | None = None,
    overwrite: bool = False,
) -> SpanScores:
    """Write a model folder to `out` and return its dev scores. `about` goes into its manifest.

    The folder is written after each epoch that beats the earlier ones, so a run that is
    stopped leaves its best model so far.
    """
    check_destination(out, overwrite)
    layers = [kind for kind in (*KINDS, None) if any(kind in e.layers for e in train)]
    sentences = tag_sentences(train, layers)
    if not any(BEGIN in tags for sentence in sentences for tags in sentence.tags):
        raise SkillsiftError("The training data has no labelled span.")
    if terms and "knowledge" not in layers:
        raise SkillsiftError("Terms replace knowledge spans, and the training data has none.")

    torch.manual_seed(settings.seed)
    random = Random(settings.seed)
    pretrained = load_pretrained(settings.base)
    subwords = Subwords(pretrained.tokenizer, pretrained.framing)
    network = TaggerNetwork(pretrained.model, pretrained.model.config.hidden_size, len(layers))
    network.to(_device(settings.device))
    optimiser = _optimiser(network, settings.learning_rate)
    rates = [group["lr"] for group in optimiser.param_groups]
    # Averaged over about an epoch, the weights score higher and vary less than the last step's.
    average = torch.optim.swa_utils.AveragedModel(
        network,
        multi_avg_fn=torch.optim.swa_utils.get_ema_multi_avg_fn(
            max(0.0, 1 - 4 * settings.batch_size / len(sentences))
        ),
    )

    best: SpanScores | None = None
    for epoch in range(settings.epochs):
        started = time.monotonic()
        varied = [_vary(sentence, layers, terms, settings, random) for sentence in sentences]
        batches = _batches(list(_windows(varied, subwords)), settings.batch_size, random)
        network.train()
        for step, batch in enumerate(batches):
            progress = (epoch + (step + 0.5) / len(batches)) / settings.epochs
            for group, rate in zip(optimiser.param_groups, rates, strict=True):
                group["lr"] = rate * min(progress / _WARM_UP, (1 - progress) / (1 - _WARM_UP))
            (_loss(network, batch) / settings.batch_size).backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 5.0)
            optimiser.step()
            optimiser.zero_grad()
            if step % 4 == 0 or step == len(batches) - 1:
                average.update_parameters(network)

        candidate: Any = average.module
        transitions = candidate.transitions.detach().cpu().double().numpy()
        pairs = list(zip(layers, transitions, strict=True))
        scores = _score(Tagger(subwords, candidate.run, pairs, {}), dev)
        seconds = time.monotonic() - started
        log.info("Epoch %d: dev strict F1 %s, %.0f s", epoch + 1, scores.strict.f1, seconds)
        if best is None or scores.strict.f1.value > best.strict.f1.value:
            best = scores
            record = {
                "base_model": settings.base,
                **(about or {}),
                "training": asdict(settings) | {"best_epoch": epoch + 1},
                "scores": {"dev": asdict(scores)},
            }
            _save(copy.deepcopy(candidate), pretrained, layers, out, record)
    assert best is not None
    return best


# Subword ids, the positions of the words' first subwords, and the words' tags.
_Row = tuple[list[int], list[int], list[tuple[int, ...]]]


def _device(name: str) -> torch.device:
    if name == "cuda" and not torch.cuda.is_available():
        raise SkillsiftError("torch finds no CUDA device. Pass --device cpu.")
    return torch.device("cuda" if name != "cpu" and torch.cuda.is_available() else "cpu")


def _optimiser(network: TaggerNetwork, rate: float) -> torch.optim.Optimizer:
    new = [*network.head.parameters(), network.transitions]
    groups = [
        {"params": list(network.encoder.parameters())},
        {"params": new, "lr": rate * _HEAD_SPEED_UP},
    ]
    return torch.optim.AdamW(groups, lr=rate, fused=True)


def _vary(
    sentence: Tagged,
    layers: Sequence[Kind | None],
    terms: Sequence[str],
    settings: TrainingSettings,
    random: Random,
) -> Tagged:
    if terms and random.random() < _SWAP_SHARE:
        sentence = swap_terms(sentence, layers.index("knowledge"), terms, random)
    if settings.restore_commas and random.random() < _COMMA_SHARE:
        sentence = add_commas(sentence, random)
    return sentence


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


def _score(method: Method, examples: Sequence[Example]) -> SpanScores:
    documents = [Document(example.text) for example in examples]
    marked = iter(method.mark([text for document in documents for text in document.sentences]))
    predictions = [
        [placed.span for placed in document.place(list(islice(marked, len(document.sentences))))]
        for document in documents
    ]
    return score_spans(examples, predictions)


def _save(
    network: TaggerNetwork,
    pretrained: Pretrained,
    layers: Sequence[Kind | None],
    out: Path,
    record: Mapping[str, Any],
) -> None:
    settings = {
        "framing": pretrained.framing.to_dict(),
        "layers": [
            {"name": kind or MERGED, "transitions": transitions.flatten().tolist()}
            for kind, transitions in zip(layers, network.transitions, strict=True)
        ],
    }
    with building_folder(out, overwrite=True) as folder:
        export_network(network, pretrained, folder)
        write_manifest(folder, "tagger", settings, **record)
