"""The flags of the LLM method. Each is named after a setting, and is None unless given."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import click

from skillsift.methods.llm.settings import RETRIEVALS, STYLES, LlmSettings

_SCORED_ARGUMENT = "data"


class _NotTheScoredFile(click.Option):
    """`evaluate` would measure nothing if the answers were among the demonstrations."""

    def handle_parse_result(
        self, ctx: click.Context, opts: Mapping[str, Any], args: list[str]
    ) -> tuple[Any, list[str]]:
        given = [opts.get(name) for name in (self.name or "", _SCORED_ARGUMENT)]
        files = [Path(name) for name in given if isinstance(name, str) and Path(name).is_file()]
        if len(files) == 2 and files[0].samefile(files[1]):
            raise click.BadParameter("it is the file being scored. Use another split.", ctx, self)
        return super().handle_parse_result(ctx, opts, args)


def _setting(name: str, about: str, **how: Any) -> Any:
    default = getattr(LlmSettings, name)
    about += (
        f" [default: {default}]" if default not in (None, "") and not how.get("is_flag") else ""
    )
    return click.option(f"--{name.replace('_', '-')}", default=None, help=f"llm: {about}", **how)


# The grid sets the style and the demonstrations itself, and takes only these.
SHARED_OPTIONS = [
    _setting("llm_url", "An OpenAI-compatible server, often ending in /v1.", metavar="URL"),
    _setting("llm_model", "The model's name on that server.", metavar="NAME"),
    _setting("instruction", "A template's name or file.", metavar="NAME"),
    _setting("shots", "Demonstrations with mentions; as many have none.", type=int),
    _setting("demo_encoder", "For kNN. [default: by the pool's language]", metavar="NAME"),
    _setting("demo_seed", "Of random draws.", type=int),
    _setting("feedback_rounds", "Retries of a wrong reply.", type=int),
    _setting("concurrency", "Requests under way at once.", type=int),
    _setting("max_requests", "Stop the run after sending so many.", type=int),
    _setting("reply_tokens", "A reply's first cap. [default: by the sentence]", type=int),
    _setting("context_tokens", "The model's context, which prompts must fit.", type=int),
    _setting("llm_timeout", "Seconds to wait for a reply.", type=float),
]

LLM_OPTIONS: list[Any] = [
    click.option(
        "--split-conjuncts/--no-split-conjuncts",
        default=None,
        help='Link each part of "install and repair boilers". [default: on]',
    ),
    *SHARED_OPTIONS[:2],
    _setting("prompt_style", "The form of the answer.", type=click.Choice(STYLES)),
    _setting(
        "demos",
        "Labelled sentences to show. [default: a built-in pool]",
        type=click.Path(path_type=Path),
        metavar="FILE",
        cls=_NotTheScoredFile,
    ),
    _setting("retrieval", "How demonstrations are chosen.", type=click.Choice(RETRIEVALS)),
    _setting("positives_only", "Show no demonstration without mentions.", is_flag=True),
    _setting("cascade", "Send only what the tagger is less sure of.", type=float, metavar="0..1"),
    *SHARED_OPTIONS[2:],
]
