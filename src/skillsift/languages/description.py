"""What there is to say about a language: its models and its rules."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from skillsift.core.folders import EMBEDDED

# English headings are common in postings of every language.
BORROWED_PROFILE = r"\w*skills?|must[ -]haves?|need[ -]to[ -]haves?|background|toolkit|expertise"
BORROWED_PREFERRED = r"nice[ -]to[ -]haves?"
LEGAL_FORM = r"§,? (?:inc|corp\w*|ltd|limited|llc|plc|gmbh|ag|se|sarl|a/s|aps)\b(?![/-])"


def counted(words: str) -> dict[str, float]:
    """Number words from one up. A slash parts the forms of one number."""
    return {form: n for n, word in enumerate(words.split(), 1) for form in word.split("/")}


@dataclass(frozen=True)
class ModelFolders:
    tagger: Path
    fast_tagger: Path
    # The tagger reads a sentence too if the fast one's log probability falls by this much a word.
    # docs/performance.md has the trade.
    doubt: float
    encoder: Path
    index: Path
    # It gives the encoder's vectors, nearly.
    fast_encoder: Path | None = None


MULTILINGUAL = ModelFolders(
    tagger=EMBEDDED / "tagger-multilingual",
    fast_tagger=EMBEDDED / "tagger-multilingual-fast",
    # It has learned from less text, and is sure of itself on wordings that it gets wrong.
    doubt=0.02,
    encoder=EMBEDDED / "encoder-multilingual",
    index=EMBEDDED / "esco-multilingual",
)


@dataclass(frozen=True)
class Cues:
    """Regular expressions over lower-case text, matched at word boundaries.

    A cue `before` governs the mentions that follow it, and a cue `after` those that precede it.
    """

    negated_before: str
    negated_after: str
    preferred_before: str
    preferred_after: str
    required_before: str
    required_after: str
    preferred_heading: str
    # What makes a heading, or the start of a sentence, a description of the candidate.
    profile_heading: str
    profile_sentence: str
    other_heading: str
    # Words that show a comma to be a part of a list.
    conjunction: str
    # Words that start a clause with a need of its own.
    contrast: str
    # Words after which the next contrast joins a pair: "not only Java but also SQL".
    not_only: str
    # Words that hand the last cue on: "…is a plus, and so is Java".
    echo: str


@dataclass(frozen=True)
class Wordings:
    """Regular expressions over lower-case text, for years, education and the employer.

    Those for years and levels only propose places. A learned model chooses among them.
    """

    numbers: Mapping[str, float]
    years: str
    months: str
    up_to: str
    or_more: str
    no_experience: str
    # What shows a length of time to be an age, a date or a term of office.
    other_time_before: str
    other_time_after: str
    # The words around an employer's own years, which `§` stands for, and those that undo them.
    own_years: str
    applicant: str
    # Any word for experience or knowledge, and any for a course of study or its award.
    work: str
    study: str
    alternative: str
    secondary: str
    vocational: str
    bachelor: str
    master: str
    doctorate: str
    # Awards that name no level.
    some_degree: str
    some_training: str
    # The words around a company's name, which `§` stands for.
    employer: str


@dataclass(frozen=True)
class ListRules:
    """How a phrase that names several skills is built. `conjunctions` is a regular expression."""

    conjunctions: str
    prepositions: frozenset[str]
    capitalises_nouns: bool = False


@dataclass(frozen=True)
class Language:
    code: str
    models: ModelFolders
    # A regular expression for the words after which a full stop ends no sentence.
    abbreviations: str
    # One for the headings of a single word, which are hard to see once line breaks are lost.
    sections: str
    cues: Cues
    wordings: Wordings
    # English has none: its phrases are split by what the taxonomy's labels show of each word.
    lists: ListRules | None = None
