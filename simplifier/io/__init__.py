"""Readers of users' files. Each returns normalised records or raises InputError with the row."""

from simplifier.io.column_names import DATASET_SCHEMA, OUTPUTS_SCHEMA
from simplifier.io.datasets import RUNNING_TEXT, MissingTargetsError, read_dataset
from simplifier.io.mapping import Column, ColumnMapping, MappingError, RowError, map_columns
from simplifier.io.matching import match_outputs
from simplifier.io.options import DEFAULT_OPTIONS, ReadOptions
from simplifier.io.outputs import read_outputs
from simplifier.io.records import (
    DatasetFile,
    GoldSubstitute,
    OutputsFile,
    Row,
    SentenceRecord,
    Table,
    TargetRecord,
)
from simplifier.io.schema import (
    EXTRA,
    HEADER,
    IGNORE,
    ColumnsSetting,
    Role,
    Schema,
    parse_column_options,
    parse_columns,
)
from simplifier.io.sentences import split_sentences
from simplifier.io.tables import read_table
from simplifier.io.text import ENCODINGS, check_size, decode_text, read_file
from simplifier.io.writing import format_dataset, format_tsar_row

__all__ = [
    "DATASET_SCHEMA",
    "DEFAULT_OPTIONS",
    "ENCODINGS",
    "EXTRA",
    "HEADER",
    "IGNORE",
    "OUTPUTS_SCHEMA",
    "RUNNING_TEXT",
    "Column",
    "ColumnMapping",
    "ColumnsSetting",
    "DatasetFile",
    "GoldSubstitute",
    "MappingError",
    "MissingTargetsError",
    "OutputsFile",
    "ReadOptions",
    "Role",
    "Row",
    "RowError",
    "Schema",
    "SentenceRecord",
    "Table",
    "TargetRecord",
    "check_size",
    "decode_text",
    "format_dataset",
    "format_tsar_row",
    "map_columns",
    "match_outputs",
    "parse_column_options",
    "parse_columns",
    "read_dataset",
    "read_file",
    "read_outputs",
    "read_table",
    "split_sentences",
]
