"""A linear-chain CRF over the tags O, B and I: the best valid tagging, and each span's odds."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from skillsift.runtime.network import Floats

OUTSIDE, BEGIN, INSIDE = range(3)
FORBIDDEN = -1e4

Doubles = NDArray[np.float64]

# Sentences decoded at once are padded to one length; this bounds that array.
_BATCH_WORDS = 16_384


@dataclass(frozen=True, slots=True)
class Decoded:
    """Spans as (first word, word after the last, probability), and the tagging's probability."""

    spans: list[tuple[int, int, float]]
    probability: float


def decode(emissions: Sequence[Floats], transitions: Doubles) -> list[Decoded]:
    """Decode one layer of each sentence from its (words, 3) scores. I never follows O."""
    transitions = transitions.copy()
    transitions[OUTSIDE, INSIDE] = FORBIDDEN
    # A sentence that the gate has skipped allows no span, and so has nothing to decode.
    order = [n for n, scores in enumerate(emissions) if (scores[:, BEGIN] > FORBIDDEN).any()]
    order.sort(key=lambda number: -len(emissions[number]))
    decoded: dict[int, Decoded] = {}
    while len(decoded) < len(order):
        size = max(1, _BATCH_WORDS // (len(emissions[order[len(decoded)]]) + 2))
        batch = order[len(decoded) : len(decoded) + size]
        found = _decode_batch([emissions[number] for number in batch], transitions)
        decoded.update(zip(batch, found, strict=True))
    return [decoded.get(number) or Decoded([], 1.0) for number in range(len(emissions))]


def _decode_batch(emissions: list[Floats], transitions: Doubles) -> list[Decoded]:
    # Each sentence is framed, and padded, by words that can only be O.
    scores = np.full((len(emissions[0]) + 2, len(emissions), 3), FORBIDDEN)
    scores[:, :, OUTSIDE] = 0.0
    for row, sentence in enumerate(emissions):
        scores[1 : len(sentence) + 1, row] = sentence
    # Measured against staying outside, a step through padding adds exactly nothing.
    transitions = transitions - transitions[OUTSIDE, OUTSIDE]

    tags, best = _viterbi(scores, transitions)
    forward = _sums(scores, transitions)
    backward = _sums(scores[::-1], transitions.T)[::-1]
    totals = forward[-1, :, OUTSIDE]

    decoded = [Decoded([], probability) for probability in np.exp(best - totals).tolist()]
    for row, start in np.argwhere(tags.T == BEGIN).tolist():
        end = start + 1
        odds, tag = forward[start, row, BEGIN], BEGIN
        while tags[end, row] == INSIDE:
            odds += transitions[tag, INSIDE] + scores[end, row, INSIDE]
            end, tag = end + 1, INSIDE
        after = transitions[tag] + backward[end, row]
        odds += np.logaddexp(after[OUTSIDE], after[BEGIN])
        decoded[row].spans.append((start - 1, end - 1, float(np.exp(odds - totals[row]))))
    return decoded


def _viterbi(scores: Doubles, transitions: Doubles) -> tuple[NDArray[np.intp], Doubles]:
    came_from = np.zeros(scores.shape, dtype=np.intp)
    best = scores[0]
    for step in range(1, len(scores)):
        paths = best[:, :, None] + transitions
        came_from[step] = paths.argmax(axis=1)
        best = paths.max(axis=1) + scores[step]
    tags = np.full(scores.shape[:2], OUTSIDE, dtype=np.intp)
    rows = np.arange(scores.shape[1])
    for step in range(len(scores) - 1, 0, -1):
        tags[step - 1] = came_from[step, rows, tags[step]]
    return tags, best[:, OUTSIDE]


def _sums(scores: Doubles, transitions: Doubles) -> Doubles:
    """For each word and tag, the log weight of all taggings up to and including it."""
    sums = scores.copy()
    for step in range(1, len(scores)):
        sums[step] += np.logaddexp.reduce(sums[step - 1, :, :, None] + transitions, axis=1)
    return sums
