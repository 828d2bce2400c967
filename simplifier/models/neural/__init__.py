"""Masked language models and sentence encoders, from the `neural` extra.

Importing this package does not import PyTorch. Each model is loaded once in a process.
"""

from functools import lru_cache
from importlib.util import find_spec
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import StringConstraints

from simplifier.errors import InputError

if TYPE_CHECKING:
    from simplifier.models.neural.encoder import Encoder
    from simplifier.models.neural.masked import MaskedModel

MODEL_NAME_PATTERN = r"^[A-Za-z0-9][\w-]{0,95}/[A-Za-z0-9][\w.-]{0,95}$"
ModelName = Annotated[str, StringConstraints(pattern=MODEL_NAME_PATTERN)]
"""A hub name, `owner/model`. It is never read as a path or a URL."""

Precision = Literal["auto", "float32"]
"""`auto` is bfloat16 where the processor computes in it natively, and otherwise float32."""


def explain_missing_extra() -> str | None:
    """Return an error message if the `neural` extra is not installed, else None."""
    if find_spec("torch") and find_spec("transformers"):
        return None
    return (
        "This needs PyTorch and Transformers. In a clone of LexEval, run `make neural` or "
        "`pip install '.[neural]'`, then restart LexEval."
    )


def load_masked_model(name: str, precision: Precision = "auto") -> "MaskedModel":
    """Return the cached masked language model `name` at `precision`."""
    _require_extra()
    from simplifier.models.neural.masked import MaskedModel

    return _load_cached(MaskedModel, name, precision)


def load_encoder(name: str, precision: Precision = "auto") -> "Encoder":
    """Return the cached sentence encoder `name` at `precision`."""
    _require_extra()
    from simplifier.models.neural.encoder import Encoder

    return _load_cached(Encoder, name, precision)


# Large enough for every default model, but bounded, since options can name others.
@lru_cache(maxsize=8)
def _load_cached(model_class: type, name: str, precision: Precision) -> Any:
    return model_class(name, precision)


def _require_extra() -> None:
    if reason := explain_missing_extra():
        raise InputError(reason)
