"""A model's word-piece embedding table, read from disk one row at a time.

The table is most of a multilingual model, and one language uses little of it. Memory-mapping is not
enough: the kernel maps megabytes around each accessed row.
"""

import json
from pathlib import Path

import torch

# A safetensors file is the length of its header, the header as JSON, and then the tensors' bytes.
LENGTH_BYTES = 8
DTYPES = {"F32": torch.float32, "F16": torch.float16, "BF16": torch.bfloat16}


class PieceTable(torch.nn.Module):
    """Replaces the `torch.nn.Embedding` of `shape` in `path`, and returns vectors of `dtype`."""

    def __init__(self, path: Path, shape: list[int], dtype: torch.dtype) -> None:
        super().__init__()
        with path.open("rb") as file:
            length = int.from_bytes(file.read(LENGTH_BYTES), "little")
            header = json.loads(file.read(length))
        # An untied output layer has the same shape.
        names = sorted(header, key=lambda name: "embeddings" not in name)
        table = next(header[name] for name in names if header[name].get("shape") == shape)
        self._path, self._dtype, self._stored_dtype = path, dtype, DTYPES[table["dtype"]]
        self._start = LENGTH_BYTES + length + table["data_offsets"][0]
        self._row_bytes = shape[1] * self._stored_dtype.itemsize

    def forward(self, ids: torch.Tensor) -> torch.Tensor:
        distinct, inverse = ids.unique(return_inverse=True)
        return self.read_rows(distinct.tolist()).to(ids.device, self._dtype)[inverse]

    def read_rows(self, ids: list[int]) -> torch.Tensor:
        """Return the rows `ids`, in the stored dtype."""
        rows = bytearray()
        with self._path.open("rb", buffering=0) as file:
            for piece in ids:
                file.seek(self._start + piece * self._row_bytes)
                rows += file.read(self._row_bytes)
        return torch.frombuffer(rows, dtype=self._stored_dtype).view(len(ids), -1)
