"""Studies with scripted answers, so that every statistic has a known value."""

from annotations.datasets.models import Target
from annotations.reports.builder import build_artifacts
from annotations.reports.data.bands import Edges
from annotations.reports.data.loading import load_study_data
from tests.annotations.datasets.factories import make_dataset
from tests.annotations.questionnaires.factories import answer_study, to_raw
from tests.annotations.runs.factories import make_run
from tests.annotations.studies.factories import make_study_of

SENTENCES = 20
# The substitute decides the answers: (meaning, simplicity).
SCRIPTED_ANSWERS = {
    "buena": ("yes", "simpler"),
    "igual": ("yes", "same"),
    "falsa": ("no", "simpler"),
    "mala": ("no", "harder"),
}
# By sentence, from 0. "strong" and "weak" share their outputs on the first four.
SYSTEMS = {
    "strong": ["buena"] * 16 + ["igual"] * 4,
    "weak": ["buena"] * 4 + ["falsa"] * 6 + ["mala"] * 10,
    "shy": ["buena"] * 5 + [None] * 15,
}


def make_profiled_dataset(owner, sentences=SENTENCES):
    """The first half has low ambiguity and the rest high; even sentences have high frequency."""
    rows = [(f"La urbe número {n} es grande.", "urbe", "buena") for n in range(sentences)]
    dataset = make_dataset(owner, rows)
    dataset.extra_columns = ["genre", "grade"]
    dataset.save()
    targets = list(Target.objects.filter(sentence__dataset=dataset))
    for n, target in enumerate(targets):
        senses = 1 if n < sentences / 2 else 4
        target.extra = {"genre": "news" if n < 4 else "law", "grade": str(n)}
        target.profile = {
            "lemma": "urbe",
            "pos": "NOUN" if n < 16 else "ADJ",
            "thesaurus_senses": senses,
            "wordnet_senses": senses,
            "thesaurus": [["ciudad", "metrópoli"]] * senses,
            "wordnet": [["ciudad"]] * senses,
            "frequency": 10 if n % 2 else 900,
            "frequency_source": "a test corpus",
            "google_books": False,
        }
    Target.objects.bulk_update(targets, ["extra", "profile"])
    return dataset


def make_scripted_runs(dataset, systems=SYSTEMS):
    def make_selector(words):
        return lambda target: list(filter(None, [words[target.sentence.position]]))

    return [make_run(dataset, label, make_selector(words)) for label, words in systems.items()]


def make_scripted_study(owner, protocol="pairs", systems=SYSTEMS, **settings):
    """Launched, with no answers."""
    dataset = make_profiled_dataset(owner)
    return make_study_of(dataset, make_scripted_runs(dataset, systems), protocol, **settings)


def get_scripted_answer(study, task):
    meaning, simplicity = SCRIPTED_ANSWERS[task.item.content["words"][1]]
    return to_raw(study, task, meaning=meaning, simplicity=simplicity)


def make_answered_study(owner, systems=SYSTEMS, **settings):
    study = make_scripted_study(owner, systems=systems, **settings)
    answer_study(study, lambda task, annotator: get_scripted_answer(study, task))
    return study


def build_report(study, **edges):
    return build_artifacts(load_study_data(study), Edges(**edges)).report


def read_table(report, key):
    """Return the cells by row header (a tuple if there are several), then by column heading."""
    table = report.find_block(key)
    headings = [
        f"{above}: {name}" if above and table.columns.count(name) > 1 else name
        for above, name in zip(table.spanners or [""] * 99, table.columns, strict=False)
    ]

    def get_row_key(row):
        stubs = tuple(cell.text for cell in row[: table.stubs])
        return stubs if table.stubs > 1 else stubs[0]

    return {get_row_key(row): dict(zip(headings, row, strict=True)) for row in table.rows}


def read_values(report, key, column):
    return {name: row[column].value for name, row in read_table(report, key).items()}
