import pytest
from django.urls import reverse

from annotations.datasets.models import Dataset
from annotations.jobs.models import Job
from annotations.jobs.queue import run_jobs_synchronously
from annotations.runs.forms import OptionsForm
from annotations.runs.models import Batch, Output, Run
from simplifier.systems import get_system, list_systems
from tests.annotations.datasets.factories import make_dataset
from tests.annotations.runs.factories import make_run
from tests.annotations.studies.factories import make_study


def post_batch(client, dataset, data):
    return client.post(reverse("runs:batch_create", args=[dataset.pk]), data, follow=True)


def test_selected_systems_run_and_show_side_by_side(signed_in, gold_dataset):
    data = {"runs": ["frequency", "lexsis", "gold"], "lexsis-option-wsd": "global"}
    pending_page = post_batch(signed_in, gold_dataset, data)
    assert "0 of 2 sentences" in pending_page.text
    run_jobs_synchronously()
    page = signed_in.get(pending_page.request["PATH_INFO"])
    assert [run.label for run in page.context["runs"]] == [
        "frequency",
        "lexsis (wsd=global)",
        "gold",
    ]
    assert "Compró una <mark>casa</mark> junto al…" in page.text
    assert "Stand-in for" in page.text
    output = Output.objects.filter(run__system="lexsis").first()
    assert "How the system decided" in signed_in.get(output.get_absolute_url()).text


@pytest.mark.parametrize("system", list_systems(), ids=lambda system: system.name)
def test_an_untouched_options_form_gives_the_defaults(system):
    unbound = OptionsForm(None, system, has_gold=False)
    values = {field.html_name: field.value() for field in unbound if field.value() is not None}
    post_data = {
        name: list(value) if isinstance(value, list) else str(value).replace("\n", "\r\n")
        for name, value in values.items()
    }
    form = OptionsForm(post_data, system, has_gold=False)
    assert form.is_valid(), form.errors
    assert form.build_spec().options == {}


@pytest.mark.parametrize(
    ("data", "message"),
    [({}, "at least one system"), ({"runs": "lexsis", "lexsis-option-wsd": "x"}, "is not valid")],
)
def test_a_bad_choice_is_explained(signed_in, gold_dataset, data, message):
    assert message in post_batch(signed_in, gold_dataset, data).text
    assert not Batch.objects.exists()


def test_a_batch_is_cancelled_and_retried_from_its_page(signed_in, gold_dataset):
    batch = post_batch(signed_in, gold_dataset, {"comparison": "lexsis"}).context["batch"]
    for action, status in (("cancel", "cancelled"), ("retry", "queued")):
        page = signed_in.post(reverse(f"runs:batch_{action}", args=[batch.pk]), follow=True)
        assert page.context["progress"].status == status


def test_an_output_is_corrected_and_counted(signed_in, gold_dataset):
    run = make_run(gold_dataset)
    output = run.outputs.first()
    signed_in.post(output.get_absolute_url(), {"substitute": "piso", "text": output.text})
    page = signed_in.get(run.get_absolute_url())
    assert "Compró <mark>un piso</mark> junto" in page.text
    assert page.context["counts"][0].corrected == 1


def test_deleting_a_dataset_cascades_to_its_runs_and_jobs(signed_in, gold_dataset):
    post_batch(signed_in, gold_dataset, {"runs": "frequency"})
    signed_in.post(reverse("datasets:delete", args=[gold_dataset.pk]))
    assert not (Dataset.objects.exists() or Run.objects.exists() or Job.objects.exists())


def test_a_studys_runs_and_dataset_cannot_be_deleted(signed_in, researcher):
    study = make_study(researcher)
    outputs = Output.objects.count()
    for name, pk in (("runs", Run.objects.first().pk), ("datasets", study.dataset_id)):
        page = signed_in.post(reverse(f"{name}:delete", args=[pk]), follow=True)
        assert "is used by a study" in page.text
    assert Output.objects.count() == outputs > 0


def test_pages_take_as_many_queries_for_many_runs_as_for_one(
    signed_in, researcher, django_assert_max_num_queries
):
    dataset = make_dataset(researcher, 30)
    runs = [make_run(dataset, str(number)) for number in range(15)]
    for name in ("runs:list", "runs:compare"):
        with django_assert_max_num_queries(10):
            page = signed_in.get(reverse(name, args=[dataset.pk]), {"run": [r.pk for r in runs]})
        assert len(page.context["counts"]) == 15


def test_the_playground_runs_the_systems_on_a_clicked_word(signed_in, monkeypatch):
    systems = [get_system("frequency"), get_system("bigram")]
    monkeypatch.setattr("annotations.runs.playground.list_systems", lambda language: systems)
    data = {"language": "es", "sentence": "Compró una vivienda."}
    assert 'value="11"' in signed_in.post(reverse("runs:playground"), data).text
    trial = signed_in.post(reverse("runs:playground"), data | {"word": 11}).url
    assert Job.objects.get().queue == "interactive"
    run_jobs_synchronously()
    page = signed_in.get(trial).text
    assert "Compró una <mark>casa</mark>." in page
    assert "<strong>bigram</strong> did not run" in page


def test_the_coverage_table_counts_the_datasets_content_words(signed_in, text_dataset):
    url = reverse("runs:coverage", args=[text_dataset.pk])
    assert "waiting for a worker" in signed_in.get(url).text
    run_jobs_synchronously()
    page = signed_in.get(url)
    assert dict(page.context["job"].result["rows"])["Complex words"][-1] == 1
    assert "k = 10" in page.text and "100.0%" in page.text
