import pytest
from click.testing import CliRunner

from annotations.reports.data.privacy import scrub_settings
from annotations.studies.settings import StudySettings
from annotations.studies.typed_yaml import read_yaml
from annotations.studies.wording import build_wording, list_rare_words, read_phrases
from annotations.studies.wording.description import describe_wording
from lexeval.commands.wording import command
from simplifier.errors import InputError
from tests.annotations.studies.factories import make_study


def make_settings(**values):
    return StudySettings(name="a", **values)


@pytest.mark.parametrize(
    ("dataset", "chosen", "title"),
    [
        ("es-MX", None, "Compare dos frases"),
        ("gl", None, "Compare two sentences"),
        ("ar", "German", "Zwei Sätze vergleichen"),
    ],
)
def test_the_interface_language_defaults_to_the_datasets(dataset, chosen, title):
    assert build_wording(make_settings(interface_language=chosen), dataset).title == title


def test_rare_words_follow_the_dataset_and_not_the_interface():
    settings = make_settings(interface_language="de")
    assert list_rare_words(settings, "it") == read_phrases("it")["rare_words"]
    assert list_rare_words(settings, "ja") == []
    assert list_rare_words(make_settings(wording={"rare_words": ["齟齬"]}), "ja") == ["齟齬"]


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"interface_language": "nl"}, "no built-in wording in Dutch"),
        ({"wording": {"page": {"bak": "Terug"}}}, "no phrase 'wording.page.bak'"),
        ({"wording": {"page": "Terug"}}, "must be a mapping"),
        ({"wording": {"script": {"task": "Taak {number}"}}}, "placeholders: {number}, {total}"),
        ({"wording": {"protocols": {"pairs": {"example": {}}}}}, "example.sentence"),
        ({"protocol": "ranking", "wording": {"questions": {"ranking": {"ends": ["a"]}}}}, "ends"),
    ],
)
def test_invalid_wording_raises_a_specific_error(values, message):
    with pytest.raises(InputError, match=message):
        build_wording(make_settings(**values), "nl")


def test_the_printed_phrases_are_a_complete_wording():
    printed = CliRunner().invoke(command, ["pt"]).stdout_bytes
    settings = make_settings(interface_language="gl", wording=read_yaml(printed, "wording.yaml"))
    wording = build_wording(settings, "gl")
    assert wording.script == read_phrases("pt")["script"]
    assert describe_wording(wording, settings, "gl") == "In Galician, with your own wording."


def test_the_description_lists_untranslated_phrases():
    settings = make_settings(interface_language="nl", wording={"consent": "Doe je mee?"})
    description = describe_wording(build_wording(settings, "nl"), settings, "nl")
    assert "In Dutch, with your own wording. Still in English: title, instructions" in description


def test_own_wording_is_shown_and_all_messages_are_frozen(researcher, signed_in, monkeypatch):
    wording = {"page": {"back": "<חזרה>"}}
    study = make_study(researcher, language="he", interface_language="he", wording=wording)
    monkeypatch.setitem(read_phrases("en")["page"], "flag_send", "Changed after launch")
    page = signed_in.get(f"/studies/{study.pk}/preview/?step=tasks").text
    assert '<html lang="he" dir="rtl">' in page
    assert "&lt;חזרה&gt;" in page and "Report and go on" in page


def test_bundles_scrub_addresses_from_own_wording():
    settings = {"wording": {"page": {"finished_text": "Write to ana@example.org"}}}
    assert scrub_settings(settings)["wording"]["page"] == {"finished_text": "Write to [removed]"}
