"""Data frames as compressed bytes, without pickling."""

import io
import json

import numpy as np
import pandas as pd


def pack_frame(frame: pd.DataFrame) -> bytes:
    """Serialize `frame` as NPZ: numeric columns unchanged, and text columns dictionary-encoded."""
    arrays = []
    texts: dict[object, list[str] | None] = {}
    for name, column in frame.items():
        if pd.api.types.is_numeric_dtype(column):
            arrays.append(column.to_numpy())
            texts[name] = None
        else:
            codes, values = pd.factorize(column)
            arrays.append(codes.astype(np.int32))
            texts[name] = values.tolist()
    packed = io.BytesIO()
    np.savez_compressed(packed, np.frombuffer(json.dumps(texts).encode(), np.uint8), *arrays)
    return packed.getvalue()


def unpack_frame(packed: bytes | memoryview) -> pd.DataFrame:
    """Deserialize `packed`, the result of `pack_frame`. Text columns become categorical."""
    with np.load(io.BytesIO(packed)) as stored:
        header, *arrays = stored.values()
    texts = json.loads(header.tobytes())
    columns = {
        name: array if values is None else pd.Categorical.from_codes(array, values)
        for (name, values), array in zip(texts.items(), arrays, strict=True)
    }
    return pd.DataFrame(columns, copy=False)
