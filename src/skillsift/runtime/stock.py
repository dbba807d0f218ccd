"""Any Hugging Face encoder, by name or folder, in ONNX Runtime."""

import json
import logging
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock
from tokenizers import Tokenizer

from skillsift.core.errors import SkillsiftError, require_extra
from skillsift.core.folders import MANIFEST, file_checksum, fingerprint, open_folder, reading_folder
from skillsift.runtime.model import NETWORK_FILE, TOKENIZER_FILE, load_model
from skillsift.runtime.network import Network
from skillsift.runtime.subwords import Framing, Subwords
from skillsift.runtime.word_encoder import WordEncoder

log = logging.getLogger(__name__)

_PUBLISHED_NETWORK = f"onnx/{NETWORK_FILE}"
_CONFIG_FILE = "config.json"
_WINDOW = 126


def load_encoder(name: str, cache: Path, threads: int | None = None) -> WordEncoder:
    """A published ONNX copy runs as it is. Other weights are converted once, into `cache`."""
    if (Path(name) / MANIFEST).is_file():
        return _from_folder(Path(name), threads)
    # What is on disk comes first, so that only a model's first use needs a network.
    for download in (False, True):
        if config := _find(name, _CONFIG_FILE, download):
            converted = cache / "encoders" / _version(name, config)
            if converted.exists():
                return _from_folder(converted, threads)
            network = _find(name, _PUBLISHED_NETWORK, download)
            if network and (tokenizer := _find(name, TOKENIZER_FILE, download)):
                return _from_published(network, tokenizer, threads)
    if not config:
        raise SkillsiftError(
            f"Cannot find the encoder {name}: it is not a Hugging Face folder, and the hub "
            "has no such model or cannot be reached."
        )
    _convert(name, converted)
    return _from_folder(converted, threads)


def _find(name: str, file: str, download: bool) -> Path | None:
    if Path(name).is_dir():
        return Path(name) / file if (Path(name) / file).is_file() else None
    from huggingface_hub import hf_hub_download

    with suppress(OSError, ValueError):
        return Path(hf_hub_download(name, file, local_files_only=not download))
    return None


def _version(name: str, config: Path) -> str:
    """A download lies in a folder named after its commit; a user's own folder may be edited."""
    files = sorted(config.parent.iterdir()) if Path(name).is_dir() else []
    states = [(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in files]
    return fingerprint([str(config.parent.resolve()), states])


def _convert(name: str, out: Path) -> None:
    require_extra("train", "torch", "transformers", "onnx", "onnxscript")
    from skillsift.runtime.conversion.export import export_encoder

    out.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(out.with_suffix(".lock")):
        if not out.exists():
            log.info("Converting %s to ONNX, once.", name)
            export_encoder(name, out, licence=None, packed=False)


def _from_folder(path: Path, threads: int | None) -> WordEncoder:
    folder = open_folder(path, "encoder")
    return WordEncoder(*load_model(folder, threads), folder.fingerprint)


def _from_published(network: Path, tokenizer_file: Path, threads: int | None) -> WordEncoder:
    with reading_folder(tokenizer_file.parent):
        whole = json.loads(tokenizer_file.read_bytes()) | {"truncation": None, "padding": None}
        # Byte-level tokenizers need the space to read a lone word as they would in a sentence.
        if "add_prefix_space" in (whole["pre_tokenizer"] or {}):
            whole["pre_tokenizer"]["add_prefix_space"] = True
        tokenizer = Tokenizer.from_str(json.dumps(whole))
        framed = tokenizer.encode("a")
        special = framed.special_tokens_mask
        unknown = tokenizer.token_to_id(whole["model"].get("unk_token") or "<unk>")
        framing = Framing(
            prefix=framed.ids[: special.index(0)],
            suffix=framed.ids[len(special) - special[::-1].index(0) :],
            unknown=unknown or 0,
            window=_WINDOW,
        )
        return WordEncoder(
            Subwords(tokenizer, framing),
            _PublishedNetwork(network, threads),
            fingerprint([file_checksum(network), file_checksum(tokenizer_file)]),
        )


class _PublishedNetwork(Network):
    def __init__(self, model: Path, threads: int | None) -> None:
        super().__init__(model, threads)
        self._session = _UnpaddedSession(self._session)


class _UnpaddedSession:
    """Published graphs ask for a mask and segments, which are constant where nothing is padded."""

    def __init__(self, session: Any) -> None:
        self._session = session
        self._inputs = {declared.name for declared in session.get_inputs()}

    def run(self, outputs: None, feed: dict[str, Any]) -> Sequence[Any]:
        ids = feed["input_ids"]
        feed = feed | {"attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        answers: Sequence[Any] = self._session.run(
            outputs, {name: value for name, value in feed.items() if name in self._inputs}
        )
        return answers
