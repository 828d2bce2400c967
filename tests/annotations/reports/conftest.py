import pytest

from tests.annotations.questionnaires.factories import answer_study
from tests.annotations.studies.factories import make_study


@pytest.fixture
def study(researcher):
    """The smallest study with a complete report: two words, each rated complex three times."""
    study = make_study(researcher, "complexity", 2)
    answer_study(study, lambda *_: {"complexity": "complex"})
    return study
