"""A finished study of any size, written straight to an empty SQLite or PostgreSQL database.

It has four systems, five simulated judgements an item and 500 annotators. Import this module once
Django has started.
"""

from collections.abc import Iterable
from itertools import cycle, islice, product, repeat
from typing import Any

import numpy as np
from django.apps import apps
from django.core.management.color import no_style
from django.db import connection, transaction
from django.test import Client
from django.utils import timezone

from annotations.accounts.models import Researcher
from annotations.accounts.researchers import invite_researcher
from annotations.core.bulk_writes import insert_rows
from annotations.datasets.models import Dataset, Sentence, Target
from annotations.protocols.common.content import build_comparison, build_target_content
from annotations.questionnaires.models import Annotator, Assignment, Judgement
from annotations.runs.models import Batch, Output, Run
from annotations.studies.models import Credit, Group, Item, SampledTarget, Seat, Study, Task
from annotations.studies.settings import StudySettings

SYSTEMS, JUDGEMENTS_PER_ITEM, ANNOTATORS = 4, 5, 500
TEXT = "El comité examinó la urbe durante la sesión número {} del pasado otoño."
START, END = TEXT.index("urbe"), TEXT.index("urbe") + 4
WORDS = ["ciudad", "villa", "capital", "metrópoli"]
# By protocol: each word's item, the orders it can be shown in, and the answers. The second half of
# the answers approve of it.
CONTENTS = {
    "pairs": [build_comparison([TEXT, TEXT.replace("urbe", w)], ["urbe", w]) for w in WORDS],
    "validation": [build_target_content(TEXT, START, END, [word]) for word in WORDS],
}
ORDERS = {"pairs": [[0, 1], [1, 0]], "validation": [[0]]}
ANSWERS = {
    "pairs": [
        {"meaning": meaning, "simplicity": simplicity}
        for meaning, simplicity in product(("no", "yes"), ("first", "second", "equal"))
    ],
    "validation": [{"validity": "no"}, {"validity": "yes"}],
}
TASKS_PER_FLAG = 250
# Checking foreign keys takes longer than storing the rows.
SKIP_FOREIGN_KEYS = """
SELECT set_config('session_replication_role', 'replica', true)
WHERE current_setting('is_superuser') = 'on'
"""


def build_study(judgements: int, protocol: str = "pairs") -> Study:
    """A pairs or validation study. `judgements` is a multiple of 20."""
    rng, targets = np.random.default_rng(1), judgements // JUDGEMENTS_PER_ITEM // SYSTEMS
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(SKIP_FOREIGN_KEYS)
        study = _store_study(_store_outputs(targets, rng), protocol)
        _store_judgements(judgements, protocol, rng)
        for statement in connection.ops.sequence_reset_sql(no_style(), apps.get_models()):
            cursor.execute(statement)
    return study


def sign_in() -> Client:
    """Return a client that is signed in as the study's owner."""
    client = Client(HTTP_HOST="localhost")
    client.force_login(Researcher.objects.get(), "django.contrib.auth.backends.ModelBackend")
    return client


def _insert_rows(model: Any, size: int, **values: Any) -> None:
    """Insert `size` rows of `model` with ids from 1. Columns not in `values` get their defaults."""
    columns = {name: v.tolist() if isinstance(v, np.ndarray) else v for name, v in values.items()}
    columns["id"] = range(1, size + 1)
    for field in model._meta.concrete_fields:
        if field.name not in columns:
            columns[field.name] = _repeat_value(field, field.get_default())
    insert_rows(model, list(columns), islice(zip(*columns.values(), strict=False), size))


def _repeat_value(field: Any, value: Any) -> Iterable[Any]:
    is_time = field.get_internal_type() == "DateTimeField"
    return repeat(field.get_db_prep_save(value, connection) if is_time else value)


def _store_outputs(targets: int, rng: np.random.Generator) -> Dataset:
    counts = {f"{name}_count": targets for name in ("document", "sentence", "target", "gold")}
    owner = invite_researcher("benchmark@example.org")
    dataset = Dataset.objects.create(owner=owner, name="Simulated", language="es", **counts)
    ids, ones = np.arange(1, targets + 1), repeat(1)
    texts = map(TEXT.format, ids)
    _insert_rows(
        Sentence, targets, dataset=ones, position=ids - 1, document=map(str, ids), text=texts
    )
    profiles = (
        {"pos": ["NOUN", "VERB", "ADJ"][n % 3], "thesaurus_senses": n % 8, "frequency": n}
        for n in rng.integers(0, 5000, targets).tolist()
    )
    gold = repeat([{"text": WORDS[0], "votes": 3, "rank": 1}])
    span = {"start": repeat(START), "end": repeat(END), "text": repeat("urbe")}
    _insert_rows(Target, targets, sentence=ids, profile=profiles, gold=gold, **span)
    batch = Batch.objects.create(dataset=dataset)
    for label in "ABCD":
        Run.objects.create(dataset=dataset, batch=batch, label=label, system="upload")
    parents, words = ids.repeat(SYSTEMS), WORDS * targets
    rewritten = (
        TEXT.format(n).replace("urbe", word) for n, word in zip(parents, words, strict=True)
    )
    columns = {"substitute": words, "candidates": ([word] for word in words), "text": rewritten}
    _insert_rows(
        Output,
        len(parents),
        run=np.arange(len(parents)) % SYSTEMS + 1,
        sentence=parents,
        target=parents,
        **columns,
    )
    return dataset


def _store_study(dataset: Dataset, protocol: str) -> Study:
    targets = dataset.target_count
    settings = StudySettings(
        name="Simulated",
        protocol=protocol,
        unit="word",
        judgements_per_item=JUDGEMENTS_PER_ITEM,
        pilot=True,
    )
    study = Study.objects.create(
        dataset=dataset,
        name=settings.name,
        settings=settings.model_dump(),
        status=Study.Status.CLOSED,
        eligible=targets,
    )
    study.runs.set(dataset.runs.all())
    Group.objects.create(study=study, name="all", rules=settings.list_groups()[0].model_dump())
    ids, ones, items = np.arange(1, targets + 1), repeat(1), np.arange(targets * SYSTEMS)
    _insert_rows(SampledTarget, targets, study=ones, sentence=ids, target=ids)
    parents = ids.repeat(SYSTEMS)
    _insert_rows(
        Item,
        len(items),
        study=ones,
        sentence=parents,
        target=parents,
        content=cycle(CONTENTS[protocol]),
    )
    option = repeat(int(protocol == "pairs"))
    credited = {"run": items % SYSTEMS + 1, "substitute": cycle(WORDS), "option": option}
    _insert_rows(Credit, len(items), item=items + 1, output=items + 1, **credited)
    return study


def _store_judgements(size: int, protocol: str, rng: np.random.Generator) -> None:
    annotators, rows, ones = np.arange(1, ANNOTATORS + 1), np.arange(size), repeat(1)
    shared, names = {"study": ones, "group": ones}, [f"S{number}" for number in annotators]
    _insert_rows(Seat, ANNOTATORS, number=annotators, token=names, **shared)
    secrets = {"pseudonym": names, "identity": names, "secret": names}
    _insert_rows(
        Annotator, ANNOTATORS, seat=annotators, simulated=repeat(True), **secrets, **shared
    )
    Annotator.objects.update(status=Annotator.Status.FINISHED, finished_at=timezone.now())
    item, annotator, position = (
        rows // JUDGEMENTS_PER_ITEM,
        rows % ANNOTATORS + 1,
        rows // ANNOTATORS,
    )
    orders = [ORDERS[protocol][side] for side in rng.integers(0, len(ORDERS[protocol]), size)]
    _insert_rows(Task, size, seat=annotator, position=position, item=item + 1, order=orders)
    _insert_rows(Assignment, size, annotator=annotator, task=rows + 1, position=position)
    half = len(ANSWERS[protocol]) // 2
    approved = rng.random(size) < rng.random(size // JUDGEMENTS_PER_ITEM)[item]
    answers = [ANSWERS[protocol][n] for n in half * approved + rng.integers(0, half, size)]
    values = {"answers": answers, "flag": cycle(["A typo"] + [""] * (TASKS_PER_FLAG - 1))}
    timing = {"revision": ones, "milliseconds": rng.integers(2000, 20000, size)}
    _insert_rows(Judgement, size, assignment=rows + 1, order=orders, **values, **timing)
