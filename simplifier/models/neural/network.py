"""The base of masked models and encoders: loading, batching and contextual word vectors."""

import os
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
import torch
import transformers

from simplifier.errors import InputError
from simplifier.models.neural import Precision
from simplifier.models.neural.hub import WEIGHTS_FILE, ModelFiles, fetch_model
from simplifier.models.neural.pieces import PieceTable

BATCH_TOKENS = 1024
# Pieces kept on each side of a word. A sentence beside its masked copy must fit in 512.
MAX_CONTEXT_PIECES = 100
MAX_WORD_PIECES = 24

Key = TypeVar("Key")

# By default PyTorch caches a kernel for up to 1,024 batch shapes: about 400 MB, for no gain.
os.environ.setdefault("LRU_CACHE_CAPACITY", "16")
os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "16")


class SubstitutionInput(NamedTuple):
    """A target with its context, and the words to substitute for it."""

    before: str
    target: str
    after: str
    words: Sequence[str]


class BatchCache(Generic[Key]):
    """A bounded cache of the most recent results of a batch function."""

    def __init__(self, compute: Callable[[list[Key]], np.ndarray], size: int) -> None:
        self._compute, self._size = compute, size
        self.cached: dict[Key, np.ndarray] = {}

    def __call__(self, keys: Sequence[Key]) -> np.ndarray:
        cached = self.cached
        if missing := [key for key in dict.fromkeys(keys) if key not in cached]:
            cached.update(zip(missing, self._compute(missing), strict=True))
        if len(cached) > self._size:
            self.cached = dict(list(cached.items())[-self._size // 2 :])
        return np.array([cached[key] for key in keys])


class TransformerModel:
    """A Transformer with its tokenizer. Inputs are piece ids, so positions are exact."""

    def __init__(self, name: str, precision: Precision, architecture: Any) -> None:
        self.files = fetch_model(name)
        self.device, dtype = _choose_device_and_dtype(precision)
        self.tokenizer, model = _load_pretrained(self.files, architecture)
        self.cls_id, self.sep_id = self.tokenizer.cls_token_id, self.tokenizer.sep_token_id
        if self.cls_id is None or self.sep_id is None:
            raise InputError(f"{name} is not a BERT-like model. Choose one that is.")
        table = model.get_input_embeddings().weight
        self.pieces = PieceTable(self.files.directory / WEIGHTS_FILE, list(table.shape), dtype)
        model.set_input_embeddings(self.pieces)
        # A tied output layer must not load the table into memory.
        table.data = torch.empty(0)
        self.model = model.to(self.device, dtype).eval()

    def tokenize(self, texts: Sequence[str]) -> list[list[int]]:
        """Return the piece ids of `texts`. A literal `<mask>` becomes the unknown token."""
        if not texts:
            return []
        special, unknown = set(self.tokenizer.all_special_ids), self.tokenizer.unk_token_id
        pieces = self.tokenizer(list(texts), add_special_tokens=False)["input_ids"]
        return [[unknown if piece in special else piece for piece in ids] for ids in pieces]

    def tokenize_words(self, words: Sequence[str]) -> list[list[int]]:
        """Return the piece ids of `words` as tokenized after a space."""
        pieces = self.tokenize([f" {word}" for word in words])
        return [ids[:MAX_WORD_PIECES] or [self.tokenizer.unk_token_id] for ids in pieces]

    def tokenize_context(self, before: str, after: str) -> tuple[list[int], list[int]]:
        """Return the piece ids of `before` and `after`, truncated to MAX_CONTEXT_PIECES each."""
        # Tokenized alone, `after` would get a leading space, even before a comma.
        left, word, right = self.tokenize([before.rstrip(), "a", f"a{after}"])
        return left[-MAX_CONTEXT_PIECES:], right[len(word) :][:MAX_CONTEXT_PIECES]

    def compare_in_context(self, swaps: Sequence[SubstitutionInput]) -> np.ndarray:
        """Return cosines, by word and layer, between each of `swaps` and its original text.

        The last axis holds the cosine of the word with the target, then that of the mean context
        vectors.
        """
        inputs: list[list[int]] = []
        spans, originals = [], []
        for swap in swaps:
            left, right = self.tokenize_context(swap.before, swap.after)
            originals += [len(inputs)] * (1 + len(swap.words))
            for pieces in self.tokenize_words([swap.target, *swap.words]):
                inputs.append(left + pieces + right)
                spans.append((1 + len(left), 1 + len(left) + len(pieces)))
        vectors = self._pool_layers(inputs, torch.tensor(spans, device=self.device))
        cosines = (vectors * vectors[originals]).sum(dim=-1).numpy()
        return np.delete(cosines, originals, axis=0)

    @torch.inference_mode()
    def _pool_layers(self, inputs: list[list[int]], spans: torch.Tensor) -> torch.Tensor:
        """Return, by input and layer, the normalised means of the pieces in and outside `spans`."""
        config = self.model.config
        vectors = torch.empty(len(inputs), config.num_hidden_layers + 1, 2, config.hidden_size)
        for rows, ids in self.make_batches(inputs):
            positions = torch.arange(ids.shape[1], device=self.device)
            inside = (spans[rows, :1] <= positions) & (positions < spans[rows, 1:])
            masks = torch.stack([inside, ~inside], dim=1).float()
            layers = self.model.base_model(ids, output_hidden_states=True).hidden_states
            vectors[rows] = torch.stack([masks @ layer.float() for layer in layers], dim=1).cpu()
        return torch.nn.functional.normalize(vectors, dim=-1)

    def make_batches(self, inputs: Sequence[list[int]]) -> Iterator[tuple[list[int], torch.Tensor]]:
        """Yield (indexes, ids) batches of `inputs` of equal length.

        Without padding no work is wasted, and an input's result does not depend on its batch.
        """
        order = sorted(range(len(inputs)), key=lambda row: len(inputs[row]))
        for length, group in groupby(order, key=lambda row: len(inputs[row])):
            indexes, size = list(group), max(1, BATCH_TOKENS // (length + 2))
            for start in range(0, len(indexes), size):
                rows = indexes[start : start + size]
                ids = [[self.cls_id, *inputs[row], self.sep_id] for row in rows]
                yield rows, torch.tensor(ids, device=self.device)


def _load_pretrained(files: ModelFiles, architecture: Any) -> tuple[Any, Any]:
    """Return the tokenizer and the model in `files`."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    options = {"local_files_only": True, "trust_remote_code": False}
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(files.directory, **options)
        # Keeping the saved dtype defers reading the file until it is needed.
        model, report = architecture.from_pretrained(
            files.directory, use_safetensors=True, dtype="auto", output_loading_info=True, **options
        )
    except (OSError, ValueError) as error:
        raise InputError(f"{files.name} is not a model of the kind that is needed here.") from error
    # Transformers would initialise missing weights randomly.
    if any("pooler" not in key for key in report["missing_keys"]):
        raise InputError(f"{files.name} lacks weights for this task. Choose one trained for it.")
    return tokenizer, model


def _choose_device_and_dtype(precision: Precision) -> tuple[str, torch.dtype]:
    if torch.cuda.is_available():
        device, has_bfloat16 = "cuda", torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        device, has_bfloat16 = "cpu", torch.cpu.get_capabilities().get("avx512_bf16", False)
    return device, torch.bfloat16 if has_bfloat16 and precision == "auto" else torch.float32
