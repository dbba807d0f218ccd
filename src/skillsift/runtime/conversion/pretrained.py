"""Any Hugging Face encoder, with a tokenizer that runs without transformers."""

import json
from dataclasses import dataclass
from typing import Any

import transformers
from tokenizers import Tokenizer

from skillsift.core.errors import SkillsiftError
from skillsift.runtime.subwords import Framing

WINDOW = 126


@dataclass(frozen=True)
class Pretrained:
    model: Any
    tokenizer: Tokenizer
    framing: Framing


def load_pretrained(name: str) -> Pretrained:
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        # Byte-level tokenizers need the space to read a lone word as they would in a sentence.
        tokenizer = transformers.AutoTokenizer.from_pretrained(name, add_prefix_space=True)
        model = transformers.AutoModel.from_pretrained(
            name, attn_implementation="eager", dtype="float32"
        )
    except (OSError, ValueError) as error:
        raise SkillsiftError(f"Cannot load the encoder {name}: {error}") from error

    framed = tokenizer("a", return_special_tokens_mask=True)
    ids, special = framed["input_ids"], framed["special_tokens_mask"]
    framing = Framing(
        prefix=ids[: special.index(0)],
        suffix=ids[len(ids) - special[::-1].index(0) :],
        unknown=tokenizer.unk_token_id or 0,
        window=min(WINDOW, getattr(model.config, "max_position_embeddings", 512) - 4),
    )
    whole = json.loads(tokenizer.backend_tokenizer.to_str()) | {"truncation": None, "padding": None}
    return Pretrained(model, Tokenizer.from_str(json.dumps(whole)), framing)
