"""A smaller copy of a Hugging Face encoder: fewer layers, and only the subwords that are used."""

import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import transformers
from tokenizers import Tokenizer
from torch import nn

from skillsift.core.errors import SkillsiftError
from skillsift.runtime.conversion.pretrained import Pretrained, load_pretrained
from skillsift.training.optimising import transformer_layers

# WordPiece's mark on a subword that does not start its word.
_CONTINUATION = "##"


def shrink_encoder(
    base: str, out: Path, layers: int | None, corpora: Sequence[Sequence[str]], subwords: int
) -> None:
    """Each corpus has the same say in the vocabulary, whatever its size."""
    pretrained = load_pretrained(base)
    model = pretrained.model
    if layers is not None:
        del transformer_layers(model)[layers:]
        model.config.num_hidden_layers = min(layers, model.config.num_hidden_layers)
    tokenizer = _prune(pretrained, corpora, subwords) if corpora else pretrained.tokenizer
    unknown = tokenizer.id_to_token(pretrained.framing.unknown)
    model.save_pretrained(out)
    transformers.TokenizersBackend(tokenizer_object=tokenizer, unk_token=unknown).save_pretrained(
        out
    )


def _prune(pretrained: Pretrained, corpora: Sequence[Sequence[str]], size: int) -> Tokenizer:
    whole: dict[str, Any] = json.loads(pretrained.tokenizer.to_str())
    scheme, vocabulary = whole["model"]["type"], whole["model"].get("vocab")
    if scheme not in ("Unigram", "WordPiece"):
        raise SkillsiftError(f"Only a Unigram or WordPiece vocabulary can be pruned, not {scheme}.")
    is_unigram = scheme == "Unigram"
    pieces = [p for p, _ in vocabulary] if is_unigram else sorted(vocabulary, key=vocabulary.get)
    framing = pretrained.framing
    # The special ids come first and keep their place.
    specials = range(1 + max(framing.unknown, *framing.prefix, *framing.suffix))
    kept = _choose(pieces, specials, _shares(pretrained.tokenizer, corpora), size)

    whole["model"]["vocab"] = (
        [vocabulary[number] for number in kept]
        if is_unigram
        else {pieces[number]: place for place, number in enumerate(kept)}
    )
    whole["added_tokens"] = [token for token in whole["added_tokens"] if token["id"] in specials]
    model = pretrained.model
    table = model.get_input_embeddings()
    model.set_input_embeddings(
        nn.Embedding.from_pretrained(table.weight[kept], False, table.padding_idx)
    )
    model.config.vocab_size = len(kept)
    return Tokenizer.from_str(json.dumps(whole))


def _shares(tokenizer: Tokenizer, corpora: Sequence[Sequence[str]]) -> Counter[int]:
    shares: Counter[int] = Counter()
    for texts in corpora:
        encodings = tokenizer.encode_batch(list(texts), add_special_tokens=False)
        counts = Counter(number for encoding in encodings for number in encoding.ids)
        total = counts.total()
        shares.update({number: count / total for number, count in counts.items()})
    return shares


def _choose(pieces: Sequence[str], specials: range, shares: Counter[int], size: int) -> list[int]:
    """The most used subwords, and the letters with which any other word can be spelt."""
    letters = {letter for number in shares for letter in pieces[number]}
    bare = (piece.removeprefix(_CONTINUATION) for piece in pieces)
    spelling = [n for n, piece in enumerate(bare) if piece in letters or _is_latin(piece)]
    wanted = dict.fromkeys([*specials, *spelling, *(number for number, _ in shares.most_common())])
    return sorted(list(wanted)[: max(size, len(specials) + len(spelling))])


def _is_latin(piece: str) -> bool:
    return len(piece) == 1 and piece < "\u0180"
