import pytest

from annotations.questionnaires.quality_control import exclude_annotator
from annotations.questionnaires.seats import release_seat
from annotations.studies.launching import set_status
from tests.annotations.questionnaires.client import AnnotatorClient
from tests.annotations.questionnaires.conftest import InProcessConnection
from tests.annotations.questionnaires.factories import backdate_leases
from tests.annotations.studies.factories import make_study


@pytest.fixture
def study(researcher):
    return make_study(researcher, language="en", judgements_per_item=1)


@pytest.fixture
def get_link(api, study):
    return lambda: api.get(f"/api/studies/{study.pk}/links/").json()["results"][0]


def join_link(link):
    browser = AnnotatorClient(link["url"], InProcessConnection())
    assert browser.join(), browser.page
    return browser


@pytest.mark.parametrize("action", ["exclude", "withdraw"])
def test_reopening_a_seat_after_a_hand_over_does_not_offer_the_successors_link(
    study, get_link, action
):
    first = join_link(get_link())
    first.answer()
    release_seat(study.annotators.get())
    second = join_link(get_link())
    second.answer_all()
    second.finish()
    if action == "exclude":
        exclude_annotator(study.annotators.first())
    else:
        first.submit("withdraw")
    third = join_link(get_link())
    assert third.path not in (first.path, second.path)
    assert third.remaining == 1
    assert "<h1>Thank you" in second.open()


def test_an_answer_after_a_hand_over_does_not_disable_the_new_link(study, get_link):
    first = join_link(get_link())
    release_seat(study.annotators.get())
    link = get_link()
    first.answer()
    assert join_link(link).remaining == 11


def test_an_expired_lease_gives_a_new_link_that_survives_a_late_return(study, get_link):
    first = join_link(old_link := get_link())
    first.answer()
    backdate_leases(study, days=15)
    link = get_link()
    assert link["url"] != old_link["url"]
    assert get_link() == link
    first.answer()
    assert join_link(link).remaining == 10
    assert join_link(old_link).position == 2


def test_a_personal_link_is_kept_while_its_owner_reads_the_instructions(
    study, get_link, make_browser
):
    url, browser = get_link()["url"], make_browser(study)
    browser.open()
    browser.submit("consent")
    backdate_leases(study, days=13)
    assert (get_link()["url"], get_link()["state"]) == (url, "in_use")


def test_a_paused_study_replaces_no_link(study, get_link):
    join_link(link := get_link())
    set_status(study, "paused")
    backdate_leases(study, days=15)
    assert get_link()["url"] == link["url"]


def test_the_api_the_page_and_the_csv_show_each_state(study, get_link, signed_in):
    def assert_state(state, label, annotator=None):
        assert (get_link()["state"], get_link()["annotator"]) == (state, annotator)
        assert f">{label}</span>" in signed_in.get(f"/studies/{study.pk}/").text
        table = signed_in.get(f"/studies/{study.pk}/links.csv").getvalue().decode()
        assert table.splitlines()[1].endswith(f",{state},{annotator or ''}")

    assert_state("unused", "Unused")
    first = join_link(get_link())
    assert_state("in_use", "In use", "A001")
    release_seat(study.annotators.get())
    assert_state("reopened", "New link")
    first.answer_all()
    assert_state("not_needed", "Not needed")
    first.submit("withdraw")
    second = join_link(get_link())
    second.answer_all()
    second.finish()
    assert_state("finished", "Finished", "A002")


def test_copying_several_links_omits_those_in_use(researcher, join_study, signed_in):
    study = make_study(researcher, judgements_per_item=3)
    join_study(study)
    page = signed_in.get(f"/studies/{study.pk}/").text
    copied = page.split('id="copy-links"')[1].split("</button>")[0]
    assert [seat.token in copied for seat in study.seats.all()] == [False, True, True]


def test_the_monitor_promises_a_new_link_only_if_a_task_is_open(study, get_link, signed_in):
    join_link(get_link())
    release_seat(first := study.annotators.get())
    join_link(get_link())
    for annotator, is_promised in (first, False), (study.annotators.last(), True):
        path = f"/studies/{study.pk}/annotators/{annotator.pk}/"
        page = signed_in.post(path, {"action": "exclude"}, follow=True).text
        assert ("new link" in page) == is_promised
