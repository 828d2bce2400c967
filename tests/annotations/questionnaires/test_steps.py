import pytest

from annotations.questionnaires.models import Annotator, Judgement
from annotations.studies.launching import set_status
from tests.annotations.studies.factories import make_study

CODES = {"finished": "DONE1", "no_consent": "NOPE2", "screened_out": "OUT3"}
QUERY = "PROLIFIC_PID=abc123&STUDY_ID=s1&SESSION_ID=t1"
CORRECT, INCORRECT = "When they give the same facts", "When they are equally long"


@pytest.fixture
def make_prolific_study(researcher):
    def make(**settings):
        settings |= {"recruitment": "prolific", "completion_codes": CODES}
        return make_study(researcher, language="en", judgements_per_item=1, **settings)

    return make


def give_consent(browser):
    browser.open()
    browser.submit("consent")
    return browser


def list_codes(page):
    return [code for code in CODES.values() if code in page]


def test_a_prolific_id_has_one_seat_and_its_parameters_are_kept(make_prolific_study, join_study):
    study = make_prolific_study()
    join_study(study, QUERY)
    join_study(study, QUERY)
    assert study.annotators.get().prolific == {
        "participant": "abc123",
        "study": "s1",
        "session": "t1",
    }


@pytest.mark.parametrize("query", ["", "PROLIFIC_PID={{%PROLIFIC_PID%}}"])
def test_a_prolific_link_without_a_participant_id_shows_instructions(
    make_prolific_study, make_browser, query
):
    assert "Open this study from Prolific" in make_browser(make_prolific_study(), query).open()


def test_the_completion_code_waits_for_the_last_answer_even_after_closing(
    make_prolific_study, join_study
):
    study = make_prolific_study()
    browser = join_study(study, QUERY)
    while browser.remaining > 1:
        browser.answer()
    assert list_codes(browser.finish()) == []
    set_status(study, "closed")
    browser.answer()
    assert list_codes(browser.finish()) == list_codes(browser.open()) == ["DONE1"]


def test_finishing_a_closed_study_gives_the_code_and_leaves_tasks_open(
    make_prolific_study, join_study
):
    study = make_prolific_study()
    browser = join_study(study, QUERY)
    browser.answer()
    set_status(study, "closed")
    assert list_codes(browser.finish()) == ["DONE1"]
    set_status(study, "open")
    assert join_study(study, "PROLIFIC_PID=other").remaining == 11


def test_declining_gives_its_own_code(make_prolific_study, make_browser):
    browser = make_browser(make_prolific_study(), QUERY)
    assert list_codes(browser.open()) == []
    assert list_codes(browser.submit("decline")) == ["NOPE2"]


def test_two_failed_tries_screen_out_and_free_the_seat(make_prolific_study, make_browser):
    study = make_prolific_study(comprehension=True)
    browser = give_consent(make_browser(study, QUERY))
    assert "still need an answer" in browser.submit("start", failures=0)
    for _double_click in range(2):
        assert "one more try" in browser.submit("start", failures=0, **{"q-q1": INCORRECT})
    assert list_codes(browser.submit("start", failures=1, **{"q-q1": INCORRECT})) == ["OUT3"]
    assert list_codes(browser.submit("start", failures=1, **{"q-q1": CORRECT})) == ["OUT3"]
    assert "I agree" in make_browser(study, "PROLIFIC_PID=other").open()


def test_resubmitting_the_first_form_gives_no_extra_try(make_prolific_study, make_browser):
    browser = give_consent(make_browser(make_prolific_study(comprehension=True), QUERY))
    browser.submit("start", failures=0, **{"q-q1": INCORRECT})
    other = "When both are easy to read"
    assert list_codes(browser.submit("start", failures=0, **{"q-q1": other})) == ["OUT3"]


def test_the_second_try_can_pass(make_prolific_study, make_browser):
    browser = give_consent(make_browser(make_prolific_study(comprehension=True), QUERY))
    browser.submit("start", failures=0, **{"q-q1": INCORRECT})
    browser.submit("start", failures=1, **{"q-q1": CORRECT})
    assert browser.remaining == 12


def test_background_questions_keep_what_was_typed_until_they_are_complete(researcher, make_browser):
    background = [
        {"name": "native", "prompt": "Native speaker?", "options": ["Yes", "No"]},
        {"name": "job", "type": "text", "prompt": "Job?", "required": False},
    ]
    browser = give_consent(
        make_browser(make_study(researcher, language="en", background=background))
    )
    assert "&lt;b&gt;cook" in browser.submit("background", **{"q-job": "<b>cook"})
    browser.submit("start")
    assert browser.setup is None
    assert "An example" in browser.submit("background", **{"q-native": "No"})
    assert Annotator.objects.get().background == {"native": "No"}


def test_the_link_stays_out_of_referrers_and_caches(researcher, client):
    response = client.get(f"/a/{make_study(researcher).seats.first().token}/")
    assert response["Referrer-Policy"] == "strict-origin"
    assert "no-store" in response["Cache-Control"]


@pytest.mark.parametrize("launch", [False, True])
def test_the_preview_renders_every_step_and_stores_nothing(researcher, signed_in, launch):
    study = make_study(researcher, language="en", launch=launch)
    url = f"/studies/{study.pk}/preview/"
    assert "I agree" in signed_in.get(url).text
    for action, text in [
        ("consent", "An example"),
        ("start", '"total": 12'),
        ("finish", "<h1>Thank"),
    ]:
        assert text in signed_in.post(url, {"action": action}, follow=True).text
    assert not Annotator.objects.exists() and not Judgement.objects.exists()
