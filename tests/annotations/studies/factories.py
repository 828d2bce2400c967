"""Studies for tests, made by the real functions but with no language resource."""

from annotations.protocols import PROTOCOLS
from annotations.studies.drafts import create_study
from annotations.studies.launching import launch_study, run_study_job
from annotations.studies.models import Study
from annotations.studies.settings import StudySettings
from tests.annotations.datasets.factories import make_dataset
from tests.annotations.runs.factories import make_run

# Scripted clients answer instantly and identically, which the default rules exclude.
SCRIPTED_CLIENT_RULES = {"min_seconds": None, "repeated_share": None}
SYSTEMS = {"alpha": ["casa", "villa"], "beta": ["finca", "casa"]}


def make_study(
    owner, protocol="pairs", sentences=6, *, systems=SYSTEMS, language="es", launch=True, **settings
):
    """A launched study. Unless `checks` is given, it has no attention checks.

    Unless `latin_square` or `items_per_annotator` is given, a small panel judges everything.

    `sentences` is a number or the rows of `make_dataset`. `systems` maps each label to its
    candidates, or to a function from a target to them. By default a sentence gives two pairs,
    three candidates to validate, and three options to rank, the original among them.
    """
    dataset = make_dataset(owner, sentences, language=language)
    runs = [make_run(dataset, label, candidates) for label, candidates in systems.items()]
    return make_study_of(dataset, runs, protocol, launch=launch, **settings)


def add_comprehension_question(dataset):
    dataset.sentences.update(extra={"comprehension 1": "¿Cómo es? | *Amplia | Pequeña"})


def make_study_of(dataset, runs, protocol="pairs", *, launch=True, **settings):
    defaults = {"name": f"Study {Study.objects.count() + 1}", "checks": {"generated": 0}}
    defaults["exclusion"] = SCRIPTED_CLIENT_RULES
    if PROTOCOLS[protocol].measures_reading:
        add_comprehension_question(dataset)
    elif "items_per_annotator" not in settings:
        defaults["latin_square"] = False
    study = create_study(dataset, runs, StudySettings(protocol=protocol, **defaults | settings))
    run_study_job(study)
    if launch:
        launch_study(study)
        run_study_job(study)
    return study
