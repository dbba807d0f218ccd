"""What the posting asks for: each mention's need and role, the years and the education."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from skillsift.core.records import Education, Experience
from skillsift.doc import Doc, Found, Stage
from skillsift.qualifying.degrees import degree_features
from skillsift.qualifying.demands import choose
from skillsift.qualifying.education import LEVELS, education_demands
from skillsift.qualifying.employer import employers_among, names_employer
from skillsift.qualifying.experience import experience_demands
from skillsift.qualifying.features import Floats
from skillsift.qualifying.needs import choose_needs, need_chances, read_cues
from skillsift.qualifying.weights import Weights, embedded_weights
from skillsift.terms.lookup import readings


@dataclass(frozen=True)
class Qualify(Stage):
    reads = ("layout", "language", "zones", "skipped", "found")
    sets = ("found", "need", "role", "experience", "education")

    drops_employer: bool = True

    def __call__(self, docs: Sequence[Doc]) -> None:
        for doc in docs:
            if not doc.layout.sentences:
                continue
            zones, weights = doc.zones, embedded_weights()
            if doc.found:
                _qualify_mentions(doc, zones, weights)
            if self.drops_employer and (employers := _employers(doc)):
                doc.found = [f for f in doc.found if f.phrase not in employers or _is_asked(doc, f)]
            doc.set(
                experience=_experience(doc, zones, weights),
                education=_education(doc, zones, weights),
            )


def _qualify_mentions(doc: Doc, zones: Floats, weights: Weights) -> None:
    sentences, language = doc.layout.sentences, doc.result.language
    cued, of_degree = [], []
    for number, group in groupby(doc.found, lambda found: found.sentence):
        spans = [found.span for found in group]
        cued += read_cues(sentences[number], [(s.start, s.end) for s in spans], language)
        of_degree += degree_features(sentences, number, spans, language)
    chances = need_chances(weights.need, cued, zones[[found.sentence for found in doc.found]])
    mentions = [(sentences[found.sentence], found.span) for found in doc.found]
    needs = choose_needs(weights.mention, chances, mentions)
    are_subjects = weights.degree.sums(of_degree)[:, 0] > 0
    for found, need, seems_subject in zip(doc.found, needs, are_subjects, strict=True):
        is_subject = seems_subject and not _is_software(found.phrase)
        if need != found.mention.need or is_subject:
            found.set(need=need, role="degree" if is_subject else None)


def _is_software(phrase: str) -> bool:
    """No degree is in a tool, though `MS` and `BA` often stand beside one."""
    named = (reading for reading in readings(phrase) if reading.is_plain or reading.is_exact)
    return any(reading.entry.term.type in ("tool", "technology") for reading in named)


def _employers(doc: Doc) -> set[str]:
    """Boilerplate, which has no mentions, is where the employer is most often named."""
    marked = {found.phrase for found in doc.found if _names_employer(doc, found)}
    boilerplate = (doc.layout.sentences[number] for number in doc.skipped)
    phrases = {found.phrase for found in doc.found}
    return marked | employers_among(phrases, boilerplate, doc.result.language)


def _names_employer(doc: Doc, found: Found) -> bool:
    return names_employer(doc.layout.sentences[found.sentence], found.span, doc.result.language)


def _is_asked(doc: Doc, found: Found) -> bool:
    """An employer may ask for its own product."""
    return found.mention.need != "unspecified" and not _names_employer(doc, found)


def _experience(doc: Doc, zones: Floats, weights: Weights) -> Experience | None:
    demands = experience_demands(doc.layout.sentences, zones, doc.result.language)
    if not (chosen := choose(weights.experience, demands)):
        return None
    return Experience(chosen.value, *doc.layout.locate(chosen.sentence, chosen.start, chosen.end))


def _education(doc: Doc, zones: Floats, weights: Weights) -> Education | None:
    demands = education_demands(doc.layout.sentences, zones, doc.result.language)
    if not (chosen := choose(weights.education, demands)):
        return None
    # A sentence about another level names the subjects of that one.
    same = {demand.sentence for demand in demands if demand.value == chosen.value}
    other = {demand.sentence for demand in demands} - same
    subjects: dict[str, str] = {}
    for found in doc.found:
        if found.mention.role and found.mention.need != "negated" and found.sentence not in other:
            subjects.setdefault(found.phrase.casefold(), " ".join(found.phrase.split()))
    return Education(LEVELS[int(chosen.value)], tuple(subjects.values()))
