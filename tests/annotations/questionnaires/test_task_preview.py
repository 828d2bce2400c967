import pytest

from annotations.protocols import PROTOCOLS
from annotations.studies.models import Study
from tests.annotations.datasets.factories import make_dataset
from tests.annotations.runs.factories import make_run
from tests.annotations.studies.factories import add_comprehension_question
from tests.annotations.web.html_forms import find_submission


@pytest.fixture
def post_preview(signed_in, researcher):
    dataset = make_dataset(researcher, [("La urbe es grande.", "urbe")])
    add_comprehension_question(dataset)
    make_run(dataset, "Secret system", ["villa", "ciudad"])
    page = signed_in.get(f"/datasets/{dataset.pk}/studies/new/")
    fields = find_submission(page, "studies/new").fields
    return lambda **values: signed_in.post(f"/datasets/{dataset.pk}/task-preview/", fields | values)


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_the_preview_is_the_annotators_page_with_the_datasets_text(protocol, post_preview):
    response = post_preview(protocol=protocol, name="", recruitment="prolific")
    [task] = response.context["setup"]["tasks"]
    assert "grande" in str(task)
    assert "frame-ancestors 'self'" in response["Content-Security-Policy"]
    assert not Study.objects.exists()


def test_the_preview_follows_the_settings_and_explains_a_refusal(post_preview):
    assert 'data-question="grammaticality"' not in post_preview().text
    assert 'data-question="grammaticality"' in post_preview(grammaticality="on").text
    assert "needs the outputs of at least one system" in post_preview(runs=[]).text
