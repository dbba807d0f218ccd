"""The phrases of a sentence that have the shape of a mention: verb phrases and noun phrases."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from skillsift.methods.weak import english
from skillsift.methods.weak.lexicon import Lexicon
from skillsift.text.phrases import word_keys

Shape = Literal["verb", "noun", "name"]

_LONGEST_VERB_PHRASE = 9
_LONGEST_NOUN_PHRASE = 5
# How many words on from "experience with" its list may still run.
_LEAD_IN_REACH = 12
_NOT_CONTENT = english.FUNCTION_WORDS | english.LEAD_INS | english.GRADES


@dataclass(frozen=True, slots=True)
class Candidate:
    """A range of words. `cues` counts the ways in which it is worded as a requirement."""

    start: int
    end: int
    shape: Shape
    cues: int


def find_candidates(words: Sequence[str], lexicon: Lexicon) -> list[Candidate]:
    return list(_Sentence(words, lexicon).candidates())


class _Sentence:
    def __init__(self, words: Sequence[str], lexicon: Lexicon) -> None:
        self._words = words
        self._keys = word_keys(words)
        self._lexicon = lexicon
        self._content = [self._is_content(place) for place in range(len(words))]

    def candidates(self) -> Iterator[Candidate]:
        place = 0
        while place < len(self._words):
            if not self._content[place] or self._is_adverb_of_verb(place):
                place += 1
                continue
            end = self._verb_phrase_end(place) if self._opens_verb_phrase(place) else place
            if end > place + 1 and self._lists_names(place + 1, end):
                end = place + 1  # in "use Java and SQL", the names are the mentions
            elif end > place + 1:
                yield Candidate(place, end, "verb", self._cues(place, end))
            else:
                end = self._run_end(place)
                if (longer := self._shared_head_end(place, end)) > end:
                    end = longer
                    yield Candidate(place, end, "noun", self._cues(place, end))
                else:
                    yield from self._noun_phrases(place, end)
            place = end

    def _key(self, place: int) -> str:
        return self._keys[place] if 0 <= place < len(self._keys) else ""

    def _has_content(self, place: int) -> bool:
        return 0 <= place < len(self._content) and self._content[place]

    def _is_content(self, place: int) -> bool:
        is_placeholder = (self._key(place - 1), self._key(place + 1)) == ("<", ">")
        is_grammar = self._keys[place] in _NOT_CONTENT and self._words[place] != "IT"
        return any(map(str.isalpha, self._keys[place])) and not (is_grammar or is_placeholder)

    def _run_end(self, place: int) -> int:
        """Where the content words end. A slash joins two, as in CI/CD."""
        place += 1
        while self._key(place - 1) not in english.SKILL_NOUNS and not self._opens_clause(place):
            if not self._has_content(place + (self._key(place) == "/")):
                break
            place += 1
        return place

    def _opens_clause(self, place: int) -> bool:
        """A participle after its noun ("tools used by"), or a list item run into the last."""
        if not self._has_content(place):
            return False
        word, after = self._words[place], self._key(place + 1)
        if word.endswith("ed") and after in english.FUNCTION_WORDS - english.CONJUNCTIONS:
            return not self._key(place - 1).endswith("ly")
        if not self._lexicon.can_be_verb(word):
            return False
        return after in english.DETERMINERS or (word.istitle() and self._words[place - 1].islower())

    def _is_adverb_of_verb(self, place: int) -> bool:
        is_adverb = self._key(place).endswith("ly") and not self._lexicon.can_be_verb(
            self._key(place)
        )
        return is_adverb and self._lexicon.can_be_verb(self._key(place + 1))

    def _shared_head_end(self, start: int, end: int) -> int:
        """Where "analytical and technical skills" or "management of budgets" ends; else `end`."""
        joint, last = self._key(end), self._key(end - 1)
        following = end + 1 + (self._key(end + 1) in english.DETERMINERS)
        if end - start > 2 or not self._has_content(following) or self._is_name(start):
            return end
        longer = self._run_end(following)
        if joint in english.CONJUNCTIONS and end == start + 1 and longer > following + 1:
            is_trait = self._key(longer - 1) in english.SKILL_NOUNS
            joins = is_trait or last.endswith(english.ADJECTIVE_ENDINGS)
        else:
            joins = joint == "of" and last.endswith(english.ACTION_ENDINGS)
        return longer if joins and longer - start <= _LONGEST_VERB_PHRASE else end

    def _opens_verb_phrase(self, place: int) -> bool:
        if not self._has_content(place) or not self._lexicon.can_be_verb(self._words[place]):
            return False
        before, after = self._key(place - 1), self._key(place + 1)
        if before in english.DETERMINERS or before in english.GRADES or after == "of":
            return False
        if self._key(self._run_end(place) - 1) in english.SKILL_NOUNS:
            return False
        if self._keys[place].endswith("ing") or after in english.DETERMINERS:
            return True
        if self._words[place].istitle() and after and self._words[place + 1][0].isupper():
            return False  # a heading or a name, as in "Project Management"
        return before not in english.PREPOSITIONS - {"to"}

    def _verb_phrase_end(self, start: int) -> int:
        """The verbs that share an object, the object, and what prepositions attach to it."""
        place = start + 1
        while self._key(place) in {",", *english.CONJUNCTIONS}:
            following = place + 1 + (self._key(place + 1) in english.CONJUNCTIONS)
            if not self._lexicon.can_be_verb(self._key(following)):
                return start
            place = following + 1
        end = start
        while True:
            while self._key(place) in english.PREPOSITIONS | english.DETERMINERS | english.GRADES:
                place += 1
            if not self._has_content(place) or (end > start and self._opens_next_phrase(place)):
                return end
            place = self._run_end(place)
            if place - start > _LONGEST_VERB_PHRASE:
                return end if end > start else start + _LONGEST_NOUN_PHRASE
            end = place
            if self._key(place) in english.CONJUNCTIONS:
                place += 1
            elif self._key(place) not in english.PREPOSITIONS:
                return end

    def _opens_next_phrase(self, place: int) -> bool:
        has_object = self._has_content(place + 1) or self._key(place + 1) in (
            english.DETERMINERS | english.PREPOSITIONS
        )
        return has_object and self._opens_verb_phrase(place)

    def _noun_phrases(self, start: int, end: int) -> Iterator[Candidate]:
        """A run of content words is cut between names, since lists often lack their commas."""
        names = {place for place in range(start, end) if self._is_name(place)}
        labels = self._lexicon.labels_in(self._keys[start:end])
        inside = {start + place for first, last in labels for place in range(first + 1, last)}
        # Two labels side by side are two mentions.
        seams = {start + last for _, last in labels} & {start + first for first, _ in labels}
        cuts = [
            place
            for place in range(start + 1, end)
            if place in seams or (place not in inside and self._separates(place, names))
        ]
        for first, last in zip([start, *cuts], [*cuts, end], strict=True):
            first = max(first, last - _LONGEST_NOUN_PHRASE)
            first += self._keys[first] == "/"
            last -= self._keys[last - 1] == "/"
            if first < last and self._keys[first] not in english.SKILL_NOUNS:
                shape: Shape = "name" if names.intersection(range(first, last)) else "noun"
                yield Candidate(first, last, shape, self._cues(first, last))

    def _is_name(self, place: int) -> bool:
        return self._lexicon.is_name(self._words[place])

    def _lists_names(self, start: int, end: int) -> bool:
        return all(self._is_name(place) or not self._content[place] for place in range(start, end))

    def _separates(self, place: int, names: set[int]) -> bool:
        left, right = self._words[place - 1 : place + 1]
        if "/" in (left, right) or self._lexicon.go_together(left, right):
            return False
        if place - 1 in names:
            return place in names or right[0].isupper()
        return right[0].isupper() and (left.islower() or place in names)

    def _cues(self, start: int, end: int) -> int:
        around = self._keys[max(0, start - _LEAD_IN_REACH) : end + 1]
        return (
            (not english.LEAD_INS.isdisjoint(around))
            + (self._key(start - 1) in english.GRADES)
            + (self._keys[end - 1] in english.SKILL_NOUNS)
        )
