import pytest

from annotations.questionnaires.models import Judgement
from annotations.questionnaires.timing import find_duration_limit
from tests.annotations.questionnaires.factories import backdate_consent
from tests.annotations.studies.factories import make_study


def answer_in_one_burst(study, browser, durations):
    for milliseconds in durations:
        browser.answer(milliseconds=milliseconds)
    browser.finish()
    return study.annotators.get()


def list_durations():
    return list(Judgement.objects.order_by("pk").values_list("milliseconds", flat=True))


@pytest.mark.parametrize("rules", [{"min_seconds": 2}, {}])
def test_claimed_durations_are_bounded_by_the_servers_clock(researcher, join_study, rules):
    study = make_study(researcher, sentences=11, exclusion=rules)
    browser = join_study(study)
    backdate_consent(study, seconds=1.7)
    assert answer_in_one_burst(study, browser, [9000] * 22).exclusion_reason.startswith("Took a")
    annotator, last = study.annotators.get(), Judgement.objects.latest("pk")
    assert (
        sum(list_durations()) / 1000 <= (last.created_at - annotator.consented_at).total_seconds()
    )


def test_an_offline_queue_that_arrives_at_once_keeps_its_durations(researcher, join_study):
    study = make_study(researcher, sentences=11, exclusion={"min_seconds": 8})
    browser = join_study(study)
    backdate_consent(study, seconds=22 * 9)
    assert not answer_in_one_burst(study, browser, [9000] * 22).excluded
    assert list_durations() == [9000] * 22


def test_the_timer_of_an_idle_tab_does_not_shorten_other_answers(researcher, join_study):
    study = make_study(researcher, sentences=11, exclusion={"min_seconds": 8})
    browser = join_study(study)
    backdate_consent(study, seconds=22 * 9)
    assert not answer_in_one_burst(study, browser, [190_000] + [9000] * 21).excluded
    assert list_durations()[1:] == [9000] * 21


@pytest.mark.parametrize(
    ("durations", "budget", "expected"),
    [([1, 2, 3], 6, None), ([9, 9, 9], 6, 2), ([50, 1, 2], 10, 7), ([4], 0, 0), ([], 0, None)],
)
def test_only_the_longest_durations_are_clamped(durations, budget, expected):
    assert find_duration_limit(durations, budget) == expected
