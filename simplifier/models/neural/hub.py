"""Resolves a model name to files: in LEXEVAL_MODELS, or else on the Hugging Face hub."""

import hashlib
import os
import re
from dataclasses import dataclass
from pathlib import Path

from simplifier.errors import InputError
from simplifier.models.neural import MODEL_NAME_PATTERN

WEIGHTS_FILE = "model.safetensors"
# No pickle and no code: PyTorch's own weight files are never fetched.
ALLOWED_FILES = [
    WEIGHTS_FILE,
    "config.json",
    "special_tokens_map.json",
    "tokenizer.json",
    "tokenizer_config.json",
    "vocab.json",
    "vocab.txt",
    "merges.txt",
    "sentencepiece.bpe.model",
]
# The commits that the shipped ranking weights were fitted to. Other models use their main branch.
REVISIONS = {
    "FacebookAI/roberta-base": "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
    "FacebookAI/xlm-roberta-base": "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089",
    "sentence-transformers/LaBSE": "836121a0533e5664b21c7aacc5d22951f2b8b25b",
    "sentence-transformers/all-mpnet-base-v2": "e8c3b32edf5434bc2275fc9bab85f82640a19130",
}


@dataclass(frozen=True)
class ModelFiles:
    name: str
    directory: Path
    version: str  # The hub's commit, or "local".
    checksum: str  # SHA-256 of the weights.


def fetch_model(name: str) -> ModelFiles:
    """Return the files in `$LEXEVAL_MODELS/name`, or else in the cached hub snapshot."""
    if not re.fullmatch(MODEL_NAME_PATTERN, name):
        raise InputError(f"{name!r} is not a model's name. Give its hub name, as owner/model.")
    root = os.environ.get("LEXEVAL_MODELS")
    if root and Path(root, name).is_dir():
        directory, version = Path(root, name), "local"
    else:
        directory = _download_model(name)
        version = directory.name
    if not (directory / WEIGHTS_FILE).exists():
        raise InputError(
            f"The model {name} has no {WEIGHTS_FILE}. Other weight formats can run code when "
            "loaded, so choose a model that is published as safetensors."
        )
    with (directory / WEIGHTS_FILE).open("rb") as weights:
        checksum = hashlib.file_digest(weights, "sha256").hexdigest()
    return ModelFiles(name, directory, version, checksum)


def _download_model(name: str) -> Path:
    from huggingface_hub import snapshot_download

    try:
        path = snapshot_download(name, revision=REVISIONS.get(name), allow_patterns=ALLOWED_FILES)
        return Path(path)
    except (OSError, ValueError) as error:
        raise InputError(
            f"The model {name} could not be downloaded ({type(error).__name__}). Check its name "
            "and the connection, choose another model, or put a copy in the folder that "
            "LEXEVAL_MODELS names."
        ) from error
