"""The layouts of a judgement file. Separate from the readers, so that `--help` imports little."""

LAYOUTS = {
    "long": "a row for each answer",
    "annotators": "wide, a row for each annotator",
    "items": "wide, a row for each item",
    "systems": "wide, a column for each system",
    "counts": "a row for each item, and a column of counts for each answer",
}
