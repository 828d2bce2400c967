"""Word predictions from a masked language model."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
import wordfreq
from transformers import AutoModelForMaskedLM

from simplifier.models.neural import Precision
from simplifier.models.neural.network import MAX_CONTEXT_PIECES, BatchCache, TransformerModel

VOCABULARY_SIZE = 60_000
CACHE_SIZE = 20_000


class MaskedInput(NamedTuple):
    """The text around a mask. `original` is prepended as a first segment, as in LSBert."""

    before: str
    after: str
    original: str = ""


@dataclass(frozen=True)
class Vocabulary:
    """A language's words, and the rows of the output layer for the pieces that spell them."""

    words: list[str]
    lengths: np.ndarray  # In pieces.
    first_columns: np.ndarray  # The column of each word's first piece.
    weights: torch.Tensor
    biases: torch.Tensor


class MaskedModel(TransformerModel):
    def __init__(self, name: str, precision: Precision) -> None:
        super().__init__(name, precision, AutoModelForMaskedLM)
        # The output layer is applied separately, only at masks and for one language's pieces.
        self.decoder = self.model.get_output_embeddings()
        path = next(path for path, module in self.model.named_modules() if module is self.decoder)
        self.model.set_submodule(path, torch.nn.Identity())
        self.vocabularies: dict[str, Vocabulary] = {}
        self._get_states = BatchCache(self._compute_states, CACHE_SIZE)

    def predict_words(
        self, inputs: Sequence[MaskedInput], language: str, count: int
    ) -> list[list[tuple[str, float]]]:
        """Return the `count` best single-piece (word, log probability) pairs for `inputs`."""
        vocabulary = self.load_vocabulary(language)
        single_piece = np.flatnonzero(vocabulary.lengths == 1)
        scores = self.predict_pieces(inputs, language)[:, vocabulary.first_columns[single_piece]]
        best = np.argsort(-scores, kind="stable")[:, :count]
        return [
            [(vocabulary.words[single_piece[index]], float(row[index])) for index in indexes]
            for row, indexes in zip(scores, best, strict=True)
        ]

    @torch.inference_mode()
    def predict_pieces(self, inputs: Sequence[MaskedInput], language: str) -> np.ndarray:
        """Return log probabilities over `language`'s pieces, by input and vocabulary column."""
        vocabulary = self.load_vocabulary(language)
        states = torch.from_numpy(self._get_states(inputs).reshape(-1, self.decoder.in_features))
        logits = torch.nn.functional.linear(
            states.to(self.device, torch.float32), vocabulary.weights, vocabulary.biases
        )
        return logits.log_softmax(dim=-1).cpu().numpy()

    def _compute_states(self, inputs: list[MaskedInput]) -> np.ndarray:
        """Return the output layer's input at the mask of each of `inputs`."""
        states = torch.empty(len(inputs), self.decoder.in_features)
        for rows, ids in self.make_batches([self._encode_input(item) for item in inputs]):
            states[rows] = self.model(ids).logits[ids == self.tokenizer.mask_token_id].float().cpu()
        return states.numpy()

    def load_vocabulary(self, language: str) -> Vocabulary:
        """Return the cached vocabulary of `language`."""
        if language not in self.vocabularies:
            self.vocabularies[language] = self._build_vocabulary(language)
        return self.vocabularies[language]

    def _encode_input(self, item: MaskedInput) -> list[int]:
        left, right = self.tokenize_context(item.before, item.after)
        masked = [*left, self.tokenizer.mask_token_id, *right]
        if not item.original:
            return masked
        separator = [self.sep_id] * (self.tokenizer.num_special_tokens_to_add(pair=True) - 2)
        return self.tokenize([item.original])[0][: 2 * MAX_CONTEXT_PIECES] + separator + masked

    @torch.inference_mode()
    def _build_vocabulary(self, language: str) -> Vocabulary:
        common = wordfreq.top_n_list(language, VOCABULARY_SIZE)
        plain = [word for word in common if word.isalpha()]
        tokenized = zip(plain, self.tokenize_words(plain), strict=True)
        known = {word: ids for word, ids in tokenized if ids != [self.tokenizer.unk_token_id]}
        words, tokenizations = list(known), list(known.values())
        ids = sorted({piece for pieces in tokenizations for piece in pieces})
        columns = {piece: column for column, piece in enumerate(ids)}
        is_tied = not self.decoder.weight.numel()
        rows = self.pieces.read_rows(ids) if is_tied else self.decoder.weight[ids]
        weights, biases = rows.to(self.device, torch.float32), self.decoder.bias
        return Vocabulary(
            words,
            np.array([len(pieces) for pieces in tokenizations]),
            np.array([columns[pieces[0]] for pieces in tokenizations]),
            weights,
            weights.new_zeros(len(ids)) if biases is None else biases[ids].float(),
        )
