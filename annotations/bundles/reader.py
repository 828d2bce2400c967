"""Opens a bundle and reads its rows, validating each value as untrusted input."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from types import GenericAlias
from typing import IO, Annotated, Any

from django.db import models
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    Field,
    FiniteFloat,
    TypeAdapter,
    ValidationError,
)
from pydantic_core import from_json

from annotations.bundles.records import MANIFEST, ROW_SPECS, RowSpec
from annotations.studies.display import DisplayState
from annotations.studies.settings import GroupRules
from annotations.studies.upgrades import pin_exclusion_rules
from simplifier.errors import InputError

BundleRoot = Path | zipfile.Path

MAX_LINE_BYTES = 8 * 2**20
MAX_UNPACKED_BYTES = 4 * 2**30
MAX_FILES = 2000
MAX_ROWS = 10_000_000


class ComprehensionSchema(BaseModel):
    prompt: str
    options: list[str]
    answer: int


class ContentSchema(BaseModel):
    context: list[str]
    options: list[list[str]]
    words: list[str]
    has_original: bool
    comprehension: list[ComprehensionSchema] = []


class GoldSchema(BaseModel):
    text: str
    votes: int
    rank: int | float


AS_JSON = AfterValidator(lambda checked: checked.model_dump(mode="json"))
JSON_TYPES: dict[str, Any] = {
    "content": Annotated[
        ContentSchema, AfterValidator(lambda checked: checked.model_dump(exclude_unset=True))
    ],
    "display": Annotated[DisplayState, AS_JSON] | None,
    "expected": dict[str, list[Any]],
    "rules": Annotated[GroupRules, BeforeValidator(pin_exclusion_rules), AS_JSON],
    "answers": dict[str, str | list[int] | list[str]],
    "background": dict[str, str],
    "candidates": list[str],
    "extra": dict[str, str],
    "gold": list[Annotated[GoldSchema, AS_JSON]],
    "order": list[int],
    "references": list[str],
    "rejected": list[str],
    "scores": dict[str, FiniteFloat],
    "tags": list[str],
}


@contextmanager
def open_bundle(source: Path | IO[bytes]) -> Iterator[BundleRoot]:
    """Open the directory or zip file `source`. A zip is read in place, so no path can escape."""
    if isinstance(source, Path) and source.is_dir():
        _check_size([path.stat().st_size for path in source.glob("data/*") if path.is_file()])
        yield source
        return
    try:
        with zipfile.ZipFile(source) as archive:
            _check_size([entry.file_size for entry in archive.infolist()])
            # Zipping an exported directory puts the bundle one level down.
            manifests = [path for path in archive.namelist() if path.endswith(MANIFEST)]
            prefix = min(manifests, key=len, default=MANIFEST).removesuffix(MANIFEST)
            yield zipfile.Path(archive, prefix)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
        raise InputError("This is not a readable zip file. Download the bundle again.") from None


def _check_size(sizes: list[int]) -> None:
    if len(sizes) > MAX_FILES or sum(sizes) > MAX_UNPACKED_BYTES:
        raise InputError(
            f"The bundle has {len(sizes):,} files and {sum(sizes) / 2**30:.1f} GB unpacked. The "
            f"limits are {MAX_FILES:,} files and {MAX_UNPACKED_BYTES / 2**30:g} GB."
        )


def read_json(root: BundleRoot, path: str) -> Any:
    """Parse the JSON file `path` under `root`."""
    with open_file(root, path) as file:
        try:
            return from_json(file.read(MAX_LINE_BYTES))
        except ValueError as error:
            raise InputError(
                f"{path} is not valid JSON: {error}. Export the bundle again."
            ) from None


def count_lines(root: BundleRoot) -> Iterator[int]:
    """Yield the line count of each megabyte of rows under `root`, so a caller can stop early."""
    for spec in ROW_SPECS:
        with open_file(root, spec.path) as file:
            yield from (block.count(b"\n") for block in iter(partial(file.read, 2**20), b""))


def read_rows(root: BundleRoot, spec: RowSpec) -> Iterator[tuple[int, tuple[Any, ...]]]:
    """Yield the line number and validated row for each line of the table `spec` under `root`."""
    fields = [spec.model._meta.get_field(name) for name in spec.columns]
    row_type: Any = GenericAlias(tuple, tuple(map(_get_field_type, fields)))
    adapter: TypeAdapter[Any] = TypeAdapter(row_type)
    with open_file(root, spec.path) as file:
        lines = enumerate(iter(partial(file.readline, MAX_LINE_BYTES), b""), 1)
        _check_heading(spec, next(lines, (1, b""))[1])
        for number, line in lines:
            if number > MAX_ROWS:
                raise InputError(f"{spec.path} has more than {MAX_ROWS:,} rows, the limit.")
            if line.strip():
                yield number, _parse_line(adapter, line, spec, number)


def open_file(root: BundleRoot, path: str) -> Any:
    """Open `path` under `root` for binary reading, or raise `InputError` if it is missing."""
    if not (root / path).is_file():
        raise InputError(f"This is not a whole report bundle: it has no {path}. Export it again.")
    return (root / path).open("rb")


def _check_heading(spec: RowSpec, line: bytes) -> None:
    if _parse_line(TypeAdapter(Any), line, spec, 1) != spec.columns:
        raise InputError(f"{spec.path}, line 1: the columns must be {', '.join(spec.columns)}.")


def _parse_line(adapter: TypeAdapter[Any], line: bytes, spec: RowSpec, number: int) -> Any:
    try:
        return adapter.validate_json(line, strict=True)
    except ValidationError as error:
        detail = error.errors()[0]
        column = f", {spec.columns[int(detail['loc'][0])]}" if detail["loc"] else ""
        raise InputError(
            f"{spec.path}, line {number}{column}: {detail['msg']}. Export the bundle again."
        ) from None


def _get_field_type(field: Any) -> Any:
    if isinstance(field, models.JSONField):
        return JSON_TYPES.get(field.name, dict[str, Any])
    if isinstance(field, models.BooleanField):
        return bool
    if isinstance(field, models.CharField | models.TextField):
        return Annotated[str, Field(max_length=field.max_length, pattern=r"^[^\x00]*$")]
    integer = Annotated[int, Field(ge=0, lt=2**63)]
    return integer | None if field.null else integer
