"""Free-text answers and flag notes are exported only on request."""

import io
import zipfile

import pytest
from click.testing import CliRunner

from annotations.bundles.exporter import export_bundle
from annotations.bundles.importer import import_bundle
from annotations.jobs.queue import run_jobs_synchronously
from annotations.questionnaires.models import Judgement
from lexeval.commands import study as study_command
from tests.annotations.questionnaires.factories import answer_study
from tests.annotations.reports.factories import build_report
from tests.annotations.studies.factories import make_study

pytestmark = pytest.mark.usefixtures("stub_figures")
COMMENT, FLAG_NOTE, SUGGESTION = b"my sister Eulalia", b"Anselmo wrote this", b"aldea"
TEXTS = {COMMENT, FLAG_NOTE, SUGGESTION}


@pytest.fixture
def study(researcher):
    questions = [{"name": "why", "type": "text", "prompt": "Why?"}]
    study = make_study(researcher, "suggestion", 2, questions=questions)
    answer_study(study, lambda *_: {"suggestion": SUGGESTION.decode(), "why": COMMENT.decode()})
    first = Judgement.objects.order_by("pk").first()
    Judgement.objects.filter(pk=first.pk).update(answers={}, flag=FLAG_NOTE.decode())
    return study


def find_texts(content):
    """Those of `TEXTS` in a file, including in nested zip archives such as XLSX."""
    if not zipfile.is_zipfile(io.BytesIO(content)):
        return {text for text in TEXTS if text in content}
    archive = zipfile.ZipFile(io.BytesIO(content))
    return set().union(*(find_texts(archive.read(name)) for name in archive.namelist()))


def find_directory_texts(directory):
    return set().union(*(find_texts(path.read_bytes()) for path in directory.rglob("*.*")))


def test_command_exports_free_text_on_request_and_reexport_removes_it(study, tmp_path):
    def export(*options):
        arguments = ["export", study.name, str(tmp_path), *options]
        assert CliRunner().invoke(study_command.command, arguments).exit_code == 0
        return find_directory_texts(tmp_path)

    assert export("--free-text") == TEXTS
    assert export() == {SUGGESTION}


def test_api_caches_one_bundle_per_disclosure(study, api):
    url = f"/api/studies/{study.pk}/report/bundle/"

    assert find_texts(api.get(url + "?free_text=true").getvalue()) == TEXTS
    assert find_texts(api.get(url + "?stale=true").getvalue()) == {SUGGESTION}


def test_page_passes_the_disclosure_to_the_job(study, signed_in):
    url = f"/studies/{study.pk}/report/"
    assert 'name="free_text"' in signed_in.get(url).text

    for query, expected in [("free_text=on&", TEXTS), ("", {SUGGESTION})]:
        progress_url = signed_in.get(f"{url}bundle/?{query}").url
        run_jobs_synchronously()
        assert f"bundle/?{query.replace('&', '&amp;')}last=1" in signed_in.get(progress_url).text
        assert find_texts(signed_in.get(f"{url}bundle/?{query}last=1").getvalue()) == expected


@pytest.mark.parametrize("name", ["report.html", "report.xlsx", "report.tex", "report.json"])
def test_report_files_include_free_text_only_on_request(study, signed_in, api, name):
    url = f"/studies/{study.pk}/report/files/{name}"

    for client, file_url in [(signed_in, url), (api, f"/api{url}/")]:
        assert find_texts(client.get(file_url).content) == {SUGGESTION}
        assert COMMENT in find_texts(client.get(file_url + "?free_text=true").content)


def test_page_and_table_download_show_free_text(study, signed_in):
    url = f"/studies/{study.pk}/report/"

    assert COMMENT in signed_in.get(url).content
    assert COMMENT in signed_in.get(url + "files/answers-why.csv").content


def test_bundle_without_free_text_imports_with_equal_results(study, stranger, tmp_path):
    export_bundle(study, tmp_path)

    imported = import_bundle(tmp_path, stranger)

    assert build_report(imported).results == build_report(study).results
    judgements = Judgement.objects.filter(assignment__annotator__study=imported)
    assert [judgement.flag for judgement in judgements.filter_skipped()] == ["[removed]"]
