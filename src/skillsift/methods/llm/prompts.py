"""The messages of a request, from a template file."""

import json
import tomllib
from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path
from string import Template

from skillsift.core.errors import SkillsiftError
from skillsift.core.folders import fingerprint
from skillsift.core.spans import Example
from skillsift.formats.sources import read_text
from skillsift.methods.llm.reading import Reading
from skillsift.methods.llm.styles import STYLE_NAMED

TEMPLATES = Path(__file__).parent / "templates"

Message = dict[str, str]

_BYTES_PER_TOKEN = 4
_TOKENS_PER_MESSAGE = 5
_ABSENT_QUOTED = 10
_PLACEHOLDERS = {"request": {"sentence"}, "feedback_absent": {"absent"}}


class Prompts:
    """A template's entries take the place of those in `general.toml`."""

    def __init__(self, instruction: str | PathLike[str], style: str) -> None:
        self._entries = _read_template(TEMPLATES / "general.toml")
        self._entries |= _read_template(_find_template(instruction), self._entries)
        self._style = style
        self.fingerprint = fingerprint(self._entries)

    def opening(self, demonstrations: Sequence[Example], sentence: str) -> list[Message]:
        rules = f"{self._fill('task')}\n\n{self._fill(f'format_{self._style}')}"
        messages = [_message("system", rules)]
        for example in demonstrations:
            messages.append(_message("user", self._fill("request", sentence=example.text)))
            messages.append(_message("assistant", STYLE_NAMED[self._style].write(example)))
        return [*messages, _message("user", self._fill("request", sentence=sentence))]

    def feedback(self, reply: str, reading: Reading, sentence: str) -> list[Message]:
        """The wrong reply, what was wrong with it, and the request again."""
        absent = json.dumps(reading.absent[:_ABSENT_QUOTED], ensure_ascii=False)[1:-1]
        complaint = self._fill(f"feedback_{reading.fault or 'absent'}", absent=absent)
        if reading.fault:
            complaint += " " + self._fill(f"format_{self._style}")
        request = self._fill("request", sentence=sentence)
        # Some servers refuse an empty message.
        return [_message("assistant", reply or "…"), _message("user", f"{complaint}\n\n{request}")]

    def _fill(self, entry: str, **values: str) -> str:
        return Template(self._entries[entry]).substitute(values).strip()


def template_names() -> list[str]:
    return sorted(path.stem for path in TEMPLATES.glob("*.toml"))


def estimate_tokens(texts: Iterable[str]) -> int:
    """Of messages with these texts. Only the server has the model's tokenizer."""
    return sum(
        _TOKENS_PER_MESSAGE + len(text.encode(errors="replace")) // _BYTES_PER_TOKEN
        for text in texts
    )


def _message(role: str, content: str) -> Message:
    # A server would read `<|im_end|>` in a posting as the end of the message.
    content = content.replace("<|", "< |").encode(errors="replace").decode()
    return {"role": role, "content": content}


def _find_template(instruction: str | PathLike[str]) -> Path:
    if instruction in template_names():
        return TEMPLATES / f"{instruction}.toml"
    if not Path(instruction).is_file():
        raise SkillsiftError(
            f"An instruction is a template file or one of {', '.join(template_names())}; "
            f"{instruction} is neither."
        )
    return Path(instruction)


def _read_template(path: Path, known: Iterable[str] | None = None) -> dict[str, str]:
    try:
        entries = tomllib.loads(read_text(path))
    except (ValueError, RecursionError) as error:
        raise SkillsiftError(f"{path} is not a TOML file: {error}.") from error
    for name, text in entries.items():
        if known is not None and name not in known:
            raise SkillsiftError(f"{path}: '{name}' is not one of {', '.join(known)}.")
        wanted = _PLACEHOLDERS.get(name, set())
        template = Template(text) if isinstance(text, str) else None
        if not template or not template.is_valid() or set(template.get_identifiers()) != wanted:
            holding = " and ".join(f"${word}" for word in wanted) or "no placeholder"
            raise SkillsiftError(f"{path}: '{name}' must be text with {holding}. Write $$ for $.")
    return entries
