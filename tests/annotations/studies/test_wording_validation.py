"""A study whose wording annotators could not answer is neither saved nor launched."""

import pytest
from django.urls import reverse

from annotations.studies.launching import launch_study
from annotations.studies.models import Study
from annotations.studies.settings import StudySettings
from simplifier.errors import InputError
from tests.annotations.studies.factories import make_study

REPEATED_OPTION = [{"prompt": "¿Cuál?", "options": ["Sí", "No", "No"], "answer": "Sí"}]
RANKING_TASK = {"sentence": "Una urbe.", "target": "urbe", "candidates": ["villa", "villa"]}


def make_question(*options):
    return [{"name": "own", "prompt": "¿Cuál?", "options": options}]


INVALID_SETTINGS = [
    ({"comprehension": REPEATED_OPTION}, "comprehension question .* “No” twice"),
    ({"reword": {"meaning": {"labels": {"yes": "No"}}}}, "'meaning' has the option “No” twice"),
    ({"questions": make_question("Sí", "Si\u0301")}, "“Sí” twice"),
    ({"questions": make_question("a b", "a  b")}, "“a b” twice"),
    ({"background": make_question("uno\ndos", "tres")}, "line break"),
    ({"protocol": "ranking", "practice": [RANKING_TASK]}, "“villa” twice"),
    ({"protocol": "ranking", "checks": {"written": [RANKING_TASK]}}, "“villa” twice"),
]


@pytest.mark.parametrize(("invalid", "message"), INVALID_SETTINGS)
def test_invalid_wording_is_not_saved(researcher, invalid, message):
    with pytest.raises(InputError, match=message):
        make_study(researcher, launch=False, **invalid)
    assert not Study.objects.exists()


def test_a_stored_draft_with_invalid_wording_can_be_edited_but_not_launched(researcher, signed_in):
    draft = make_study(researcher, launch=False)
    draft.configure(StudySettings(**draft.settings | {"comprehension": REPEATED_OPTION}))
    draft.save()
    with pytest.raises(InputError, match="“No” twice"):
        launch_study(draft)
    assert Study.objects.get().is_draft
    assert signed_in.get(reverse("studies:edit", args=[draft.pk])).status_code == 200


def test_a_launched_study_with_a_repeated_option_shows_it_once(researcher, client):
    study = make_study(researcher)
    study.frozen_wording["comprehension"] = REPEATED_OPTION
    study.save()
    link = reverse("questionnaires:enter", args=[study.seats.first().token])
    page = client.post(link, {"action": "consent"}, follow=True).text
    assert (page.count('value="Sí"'), page.count('value="No"')) == (1, 1)
