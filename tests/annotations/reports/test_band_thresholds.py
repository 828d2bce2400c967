"""Changing the band edges after launch."""

import pytest

from annotations.datasets.models import Target
from annotations.jobs.dispatch import INLINE_LIMITS
from annotations.jobs.queue import run_jobs_synchronously
from tests.annotations.reports.factories import make_answered_study

pytestmark = pytest.mark.usefixtures("stub_figures")


def test_a_large_study_never_shows_the_bands_of_old_edges(researcher, signed_in, api, monkeypatch):
    monkeypatch.setitem(INLINE_LIMITS, "analysed_rows", 1)
    study = make_answered_study(researcher)
    url = f"/studies/{study.pk}/report/"
    signed_in.get(url)
    run_jobs_synchronously()
    assert "low under 2," in signed_in.get(url).text

    page = signed_in.post(url + "bands/", {"ambiguity": "0.5 2"}, follow=True).text

    assert "Computing the report" in page and "low under" not in page
    assert api.get(f"/api{url}?stale=true").status_code == 202
    run_jobs_synchronously()
    assert "low under 0.5," in signed_in.get(url).text


def test_the_form_stays_linked_when_edges_leave_a_single_band(study, signed_in):
    for frequency, target in enumerate(Target.objects.all(), 1):
        target.profile = {"frequency": frequency}
        target.save()
    url = f"/studies/{study.pk}/report/"
    assert "by frequency" in signed_in.get(url).text

    page = signed_in.post(url + "bands/", {"frequency": "0 50 100"}, follow=True).text

    assert "by frequency" not in page
    assert f'href="{url}bands/">Change the edges' in page


@pytest.mark.parametrize(
    ("field", "values", "message"),
    [
        ("ambiguity", [2], "Give exactly 2 numbers, not 1."),
        ("ambiguity", [1, 2, 3], "Give exactly 2 numbers, not 3."),
        ("frequency", [1, 2], "Give exactly 3 numbers, not 2."),
        ("words_changed", list(range(9)), "Give from 1 to 7 numbers, not 9."),
    ],
)
def test_a_wrong_number_of_edges_is_explained(study, signed_in, api, field, values, message):
    url = f"/studies/{study.pk}/report/bands/"

    response = signed_in.post(url, {field: " ".join(map(str, values))})

    assert response.context["form"].errors == {field: [message]}
    assert (
        api.put(f"/api{url}", {field: values}, "json").json()["detail"] == f"'{field}': {message}"
    )


def test_an_infinite_edge_is_refused_at_its_field(study, signed_in):
    response = signed_in.post(f"/studies/{study.pk}/report/bands/", {"ambiguity": "2 inf"})

    assert response.context["form"].errors == {"ambiguity": ["inf is not a finite number."]}
