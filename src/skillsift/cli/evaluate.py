"""`skillsift evaluate`"""

import logging
from dataclasses import asdict, astuple, fields
from pathlib import Path
from typing import Any

import click

from skillsift.cli.llm.evaluate import LLM_COMMANDS
from skillsift.cli.options import PATH, extractor_options, extractor_settings, layers_option
from skillsift.cli.terminal import print_json, print_table
from skillsift.cli.unsupervised.evaluate import UNSUPERVISED_COMMANDS, without_scored_contexts
from skillsift.evaluation.links import CUTOFFS, read_linked_sentences
from skillsift.evaluation.postings import score_postings
from skillsift.evaluation.running import evaluate_links, extract_all, spans_of
from skillsift.evaluation.spans import Scores, score_spans
from skillsift.evaluation.statistics import Statistics, describe_examples
from skillsift.formats.labelled import Layers, read_examples
from skillsift.pipeline.extractor import Extractor

log = logging.getLogger(__name__)

json_scores_option = click.option("--json", "as_json", is_flag=True, help="Write JSON.")


@click.group(commands=[*UNSUPERVISED_COMMANDS, *LLM_COMMANDS])
def evaluate() -> None:
    """Score a method on labelled data. Scores run from 0 to 100, with 95% intervals."""


@evaluate.command()
@click.argument("data", type=PATH)
@layers_option
@json_scores_option
@extractor_options
def spans(data: Path, layers: Layers, as_json: bool, **flags: Any) -> None:
    """Strict and overlap precision, recall and F1 of mentions."""
    examples = read_examples(data, layers)
    settings = extractor_settings(without_scored_contexts(flags, examples))
    extractor = Extractor(**settings, markup="none")
    results = extract_all(extractor, [example.text for example in examples])
    predictions = [spans_of(result) for result in results]
    scores, shares = score_spans(examples, predictions), score_postings(examples, predictions)
    failed = sum(result.status == "failed" for result in results)
    if as_json:
        figures = asdict(scores) | {name: asdict(share) for name, share in shares.items()}
        print_json([{**figures, "failed": failed, "layers": layers, **extractor.describe()}])
        return
    log.info(
        f"{len(examples):,} texts ({failed:,} failed), {scores.gold:,} gold spans, "
        f"{scores.predicted:,} predicted."
    )
    _print_scores({"strict": scores.strict, "overlap": scores.overlap})
    if shares:
        print_table([f"% {name.replace('_', ' ')}" for name in shares], [list(shares.values())])


@evaluate.command()
@click.argument("data", type=PATH)
@click.option(
    "-k", "cutoffs", type=click.IntRange(1), multiple=True, default=CUTOFFS, help="For RP@K."
)
@json_scores_option
@extractor_options
def links(data: Path, cutoffs: tuple[int, ...], as_json: bool, **flags: Any) -> None:
    """RP@K and MRR of `link`, and precision and recall of the links that `extract` accepts."""
    sentences = read_linked_sentences(data)
    extractor = Extractor(**extractor_settings(flags), markup="none")
    scores = evaluate_links(extractor, sentences, cutoffs)
    if as_json:
        print_json([{**asdict(scores), **extractor.describe()}])
        return
    log.info(f"{scores.sentences:,} sentences, {scores.sentences_with_links:,} with a gold link.")
    ranking = {f"RP@{k}": score for k, score in scores.r_precision.items()} | {"MRR": scores.mrr}
    print_table(list(ranking), [list(ranking.values())])
    _print_scores({"accepted links": scores.accepted})


@evaluate.command()
@click.argument("files", type=PATH, nargs=-1, required=True)
@layers_option
@json_scores_option
def data(files: tuple[Path, ...], layers: Layers, as_json: bool) -> None:
    """Count the sentences, tokens and spans of labelled files."""
    described = {str(file): describe_examples(read_examples(file, layers)) for file in files}
    if as_json:
        print_json({"file": file, **asdict(counts)} for file, counts in described.items())
    else:
        header = ["file", *(field.name.replace("_", " ") for field in fields(Statistics))]
        print_table(header, [(file, *astuple(counts)) for file, counts in described.items()])


def _print_scores(rows: dict[str, Scores]) -> None:
    print_table(
        ("", "Precision", "Recall", "F1"),
        [(name, row.precision, row.recall, row.f1) for name, row in rows.items()],
    )
