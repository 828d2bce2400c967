"""The report's pages, API and item drill-down."""

import io
from urllib.parse import urljoin

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotations.questionnaires.simulation import simulate_study
from annotations.reports.cache import request_report
from annotations.reports.drilldown.filters import ItemFilter
from annotations.reports.drilldown.queries import ReportEntries
from annotations.reports.render.sheets import tabulate_figure
from annotations.runs.models import Output
from tests.annotations.reports.factories import (
    make_answered_study,
    make_scripted_study,
    read_values,
)
from tests.annotations.studies.factories import make_study

pytestmark = pytest.mark.usefixtures("stub_figures")
TRACE = {
    "lemma": "urbe",
    "pos": "NOUN",
    "senses": [{"source": "thesaurus", "words": ["mala"], "hypernyms": [], "score": None}],
    "sense": 0,
    "candidates": [
        {
            "lemma": "mala",
            "form": "mala",
            "source": "hypernym",
            "scores": {},
            "selected": True,
            "dropped": None,
        }
    ],
    "unchanged": None,
    "notes": {},
}


@pytest.fixture
def study(researcher):
    study = make_answered_study(researcher)
    Output.objects.filter(substitute="mala").update(trace=TRACE)
    return study


@pytest.mark.parametrize("protocol", ["pairs", "ranking", "validation"])
def test_count_cells_equal_their_entry_counts(researcher, protocol):
    study = make_scripted_study(researcher, protocol, pilot=True)
    simulate_study(study)
    state = request_report(study)
    report = state.read_report()
    bars = [tabulate_figure(figure) for figure in report.figures if figure.chart == "bars"]
    counts = [
        cell
        for table in [
            bars[0],
            report.find_block("kinds-of-failure"),
            report.find_block("comparisons"),
        ]
        for row in table.rows
        for cell in row
        if cell.format == "count" and cell.value
    ]

    assert len(counts) > 10
    assert [len(ReportEntries(state, cell.items)) for cell in counts] == [
        cell.value for cell in counts
    ]


def test_filters_select_the_expected_items(study, api):
    def find(**conditions):
        page = api.get(f"/api/studies/{study.pk}/report/items/", conditions).json()
        return sorted(int(entry["after"].split()[1]) for entry in page["results"])

    assert find(view="simpler_not_same") == [4, 5, 6, 7, 8, 9]
    assert find(view="beats", system="shy", other="weak") == [4]
    assert find(view="beats", system="strong", other="shy") == list(range(5, 16))
    assert find(view="rejected", system="strong", by="Ambiguity", band="high") == [16, 17, 18, 19]
    assert find(system="weak", cause="hypernym") == list(range(10, 20))
    assert find(system="weak", outcome="simpler", votes=3) == list(range(10))
    assert find(item=1, annotator=study.annotators.first().pseudonym, group="all") == [0]
    assert find(annotator="nobody") == find(view="disputed") == []


def test_an_item_shows_every_system_with_votes_lexicon_and_trace(study, api, signed_in):
    query = ItemFilter(system="weak", cause="hypernym").query

    entry = api.get(f"/api/studies/{study.pk}/report/items/?{query}").json()["results"][0]
    page = signed_in.get(f"/studies/{study.pk}/report/items/?{query}").text

    weak, strong, shy = entry["outputs"]
    assert (weak["matches"], weak["accepted"], weak["traces"]) == (True, 0, [TRACE])
    assert weak["answers"] == ["meaning: no 3", "simplicity: harder 3"]
    assert (strong["substitute"], strong["accepted"], shy["changed"]) == ("buena", 3, False)
    assert "10 found" in page and "ciudad, metrópoli" in page and "Confirm: Hypernym" in page


def test_tags_are_counted_by_system_and_find_their_items(study, api, signed_in):
    first, second = study.sample.values_list("pk", flat=True)[10:12]
    url = f"/api/studies/{study.pk}/report/"
    review = {"target": first, "system": "weak", "tags": ["Hypernym", "<b>odd"], "note": "Broad"}
    signed_in.post(f"/studies/{study.pk}/report/review/", review)
    api.put(url + "reviews/", {"target": second, "system": "weak", "tags": ["Hypernym"]}, "json")

    counts = read_values(request_report(study).read_report(), "tags", "weak")

    assert counts == {"<b>odd": 1, "Hypernym": 2}
    assert api.get(url + "items/", {"tag": "Hypernym"}).json()["count"] == 2
    assert api.get(url + "reviews/").json()["results"][0] == review | {"position": 1}
    assert "<b>odd" not in signed_in.get(f"/studies/{study.pk}/report/").text
    api.put(url + "reviews/", {"target": second, "system": "weak"}, "json")
    assert api.get(url + "reviews/").json()["count"] == 1


def test_band_edges_can_be_changed(study, api, signed_in):
    page = f"/studies/{study.pk}/report/bands/"
    assert "the edges must rise" in signed_in.post(page, {"ambiguity": "3 2"}).text
    assert "with a point for decimals" in signed_in.post(page, {"frequency": "0 2,000 9"}).text

    signed_in.post(page, {"ambiguity": "0.5, 2", "column_0": "16"})

    report = request_report(study).read_report()
    assert read_values(report, "by-ambiguity", "medium")["strong"] == 1
    assert read_values(report, "by-column-2-grade", "from 16")["strong"] == 0
    url = f"/api/studies/{study.pk}/report/bands/"
    assert api.put(url, {"columns": {"genre": [1]}}, "json").status_code == 400
    assert api.put(url, {}, "json").json()["ambiguity"] == [2, 3]


def test_bad_requests_are_explained(study, api, signed_in, stranger):
    url = f"/api/studies/{study.pk}/report/"
    other = make_study(stranger, sentences=1)
    foreign = {"target": other.sample.get().pk, "system": "weak", "note": "x"}

    assert "Choose both" in signed_in.get(f"/studies/{study.pk}/report/items/?view=beats").text
    for query in ["votes=x", "view=x", "outcome=x", "by=x&band=y", f"item={2**70}"]:
        assert api.get(f"{url}items/?{query}").status_code == 400
    assert api.get(url + "files/nothing.csv/").status_code == 404
    assert api.put(url + "reviews/", foreign, "json").status_code == 400
    assert api.get(f"/api/studies/{other.pk}/report/").status_code == 404
    assert signed_in.get(f"/studies/{other.pk}/report/bundle/").status_code == 404


def test_draft_report_page_prompts_to_launch(researcher, api, signed_in):
    draft = make_study(researcher, launch=False)

    assert "Launch the study" in signed_in.get(f"/studies/{draft.pk}/report/").text
    assert "Launch it first" in api.get(f"/api/studies/{draft.pk}/report/").json()["detail"]


def test_a_bundle_downloads_and_uploads_again(study, api, signed_in):
    bundle = io.BytesIO(api.get(f"/api/studies/{study.pk}/report/bundle/").getvalue())
    bundle.name = "bundle.zip"

    copy = api.post("/api/bundles/", {"file": bundle, "name": "Copy"}).json()
    bundle.seek(0)
    page = signed_in.post("/studies/import/", {"bundle": bundle, "name": "Third"}, follow=True)

    tables = [
        api.get(f"/api/studies/{pk}/report/files/results.csv/").content
        for pk in (study.pk, copy["id"])
    ]
    assert tables[0] == tables[1] and b"strong,0.8" in tables[0]
    assert "strong scored best on success, with 80.0%" in page.text


def test_query_count_is_independent_of_study_size(researcher, signed_in, api):
    def count_queries(sentences):
        study = make_study(researcher, sentences=sentences, pilot=True)
        simulate_study(study)
        with CaptureQueriesContext(connection) as queries:
            for page in ("", "items/?judged=2", "bands/", "files/report.xlsx", "../power/"):
                url = urljoin(f"/studies/{study.pk}/report/", page)
                assert signed_in.get(url).status_code == 200
            for route in ("", "items/", "reviews/", "bands/", "files/results.csv/", "bundle/"):
                response = api.get(f"/api/studies/{study.pk}/report/{route}")
                assert response.status_code == 200 and response.getvalue()
        return len(queries)

    assert count_queries(2) == count_queries(15)
