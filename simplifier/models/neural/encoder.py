"""Vectors for words and sentences, from a Sentence-BERT model (Reimers and Gurevych 2019)."""

from collections.abc import Sequence

import numpy as np
import torch
from transformers import AutoModel

from simplifier.models.neural import Precision
from simplifier.models.neural.network import TransformerModel

MAX_TEXT_PIECES = 254


class Encoder(TransformerModel):
    def __init__(self, name: str, precision: Precision) -> None:
        super().__init__(name, precision, AutoModel)

    @torch.inference_mode()
    def encode(self, texts: Sequence[str]) -> np.ndarray:
        """Return a unit vector for each of `texts`: the mean of its pieces in the last layer."""
        vectors = torch.empty(len(texts), self.model.config.hidden_size)
        inputs = [pieces[:MAX_TEXT_PIECES] for pieces in self.tokenize(texts)]
        for rows, ids in self.make_batches(inputs):
            vectors[rows] = self.model(ids).last_hidden_state.float().mean(dim=1).cpu()
        return torch.nn.functional.normalize(vectors, dim=-1).numpy()
