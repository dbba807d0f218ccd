"""Whether a posting requires a mention, prefers it or says that it is not needed."""

from collections.abc import Sequence
from typing import NamedTuple, get_args

import numpy as np

from skillsift.core.records import Need
from skillsift.core.spans import Span
from skillsift.qualifying.cues import governing_cues
from skillsift.qualifying.features import Floats, Table, context_features, softmax, stems_of

NEEDS: tuple[Need, ...] = get_args(Need)
# Zones are judged without mentions. Titles, introductions and boilerplate hold fewer of them than
# demands do, so they weigh less for a sentence that has one.
_OF_OTHER, _OF_BOILERPLATE = 0.7, 0.1
# At this chance, the zone and the cue have decided, and a mention's own words are not read.
_DECIDED = 0.95
_REACH = 8


class Cued(NamedTuple):
    """The cue that reaches a mention, and what cues make optional anywhere in its sentence."""

    need: Need | None
    words: str
    in_sentence: str

    def features(self, zone: Need) -> list[str]:
        own = f"#{self.need}", f"#{self.need} in {self.in_sentence}"
        return [f"#zone {zone}", *own, *(f"{name} {zone}" for name in own), f"={self.words}"]


_UNCUED = Cued(None, "", "")


def read_cues(sentence: str, stretches: Sequence[tuple[int, int]], language: str) -> list[Cued]:
    cues = governing_cues(sentence, stretches, language)
    if not any(cues):
        return [_UNCUED] * len(cues)
    needs = {cue.need for cue in cues if cue}
    optional = " ".join(need for need in ("preferred", "negated") if need in needs)
    return [
        Cued(cue.need, cue.words, optional) if cue else Cued(None, "", optional) for cue in cues
    ]


def need_chances(weights: Table, cued: Sequence[Cued], zones: Floats) -> Floats:
    """Each need's chance, over all the zones in which each mention's sentence may lie."""
    distinct = list(dict.fromkeys(cued))
    scores = weights.sums(each.features(zone) for each in distinct for zone in NEEDS)
    given_zone = softmax(scores).reshape(len(distinct), len(NEEDS), -1)
    shares = zones[:, 1:].copy()
    shares[:, NEEDS.index("unspecified")] = _OF_OTHER * zones[:, -1] + _OF_BOILERPLATE * zones[:, 0]
    chances: Floats = (shares[..., None] * given_zone[list(map(distinct.index, cued))]).sum(axis=1)
    chances /= chances.sum(axis=1, keepdims=True)
    return chances


def mention_features(sentence: str, span: Span) -> list[str]:
    """They tell a duty from a demand where one sentence has both, or no heading says."""
    phrase = sentence[span.start : span.end]
    stems = stems_of(phrase) or [""]
    form = ["*", f"#{span.kind}", f"#{span.kind} {min(len(stems), 3)}"]
    words = [f"={stems[0]}", f"${stems[-1]}", f"~{phrase.partition(' ')[0][-3:].lower()}"]
    return [*form, *words, *context_features(sentence, span.start, span.end, _REACH)]


def choose_needs(
    weights: Table, chances: Floats, mentions: Sequence[tuple[str, Span]]
) -> list[Need]:
    """The likeliest need of each span of a sentence, once its own words have had their say."""
    if unsure := np.flatnonzero(chances.max(axis=1) < _DECIDED).tolist():
        chances = chances.copy()
        chances[unsure] *= softmax(weights.sums(mention_features(*mentions[n]) for n in unsure))
    return [NEEDS[number] for number in chances.argmax(axis=1).tolist()]
