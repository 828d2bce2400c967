"""Error analysis attributes each output and each answer to the right system and cell."""

import pytest
from pytest import approx

from annotations.reports.cache import request_report
from annotations.reports.drilldown.filters import ItemFilter
from annotations.reports.drilldown.queries import ReportEntries
from simplifier.errors import InputError
from tests.annotations.questionnaires.factories import answer_study
from tests.annotations.reports.drilldown.test_index import list_entries, list_sentences
from tests.annotations.reports.factories import (
    build_report,
    get_scripted_answer,
    make_answered_study,
    make_scripted_study,
    read_table,
    read_values,
)

FLUENCY = {"name": "fluency", "type": "likert", "prompt": "Fluent?"}


def read_worst_outputs(report):
    return {(row[1].text, row[2].text) for row in report.find_block("worst-outputs").rows}


@pytest.mark.parametrize(
    ("protocol", "answer"), [("suggestion", "villa"), ("complexity", "neither")]
)
def test_worst_outputs_credit_each_word_to_its_own_systems(researcher, protocol, answer):
    systems = {"one": ["casa"] * 20, "two": ["finca"] * 20, "three": ["casa"] * 20}
    study = make_scripted_study(researcher, protocol, systems)
    answer_study(study, lambda *_: {protocol: answer})

    assert read_worst_outputs(build_report(study)) == {("casa", "one, three"), ("finca", "two")}


def test_only_wrong_complexity_decisions_are_failures(researcher):
    # Words 0 to 3 are complex. No system replaces 18 and 19, so they are not rated.
    systems = {"timid": ["buena"] * 3 + [None] * 17, "rash": ["buena"] * 18 + [None] * 2}
    study = make_scripted_study(researcher, "complexity", systems)
    answer_study(
        study,
        lambda task, _: {"complexity": "complex" if task.item.sentence.position < 4 else "neither"},
    )
    state = request_report(study)
    report = state.read_report()

    failures = read_table(report, "kinds-of-failure")
    assert "Left unchanged" not in failures["timid"]
    assert list_sentences(state, failures["timid"]["Wrongly left unchanged"]) == [3]
    assert failures["timid"]["Wrongly changed"].value == 0
    assert failures["rash"]["Wrongly left unchanged"].value == 0
    assert list_sentences(state, failures["rash"]["Wrongly changed"]) == list(range(4, 18))
    assert read_values(report, "kinds-of-failure", "Rejected by all") == {"timid": 1, "rash": 14}
    wins = ReportEntries(state, ItemFilter(view="beats", system="timid", other="rash"))[:]
    assert [(entry.outputs[0].accepted, entry.outputs[0].changed) for entry in wins] == [
        (3, False)
    ] * 14


def test_a_missed_complex_word_is_among_the_worst_outputs(researcher):
    systems = {"idle": [None] * 20, "keen": ["buena"] * 20}
    study = make_scripted_study(researcher, "complexity", systems)
    answer_study(study, lambda *_: {"complexity": "complex"})

    assert read_worst_outputs(build_report(study)) == {("(unchanged)", "idle")}


def test_answer_cell_lists_items_with_that_answer(researcher, signed_in):
    study = make_answered_study(researcher)
    state = request_report(study)
    report = state.read_report()

    weak = read_table(report, "answers-simplicity")["weak"]
    assert list_sentences(state, weak["simpler"]) == list(range(10))
    assert list_sentences(state, weak["harder"]) == list(range(10, 20))
    assert list_entries(state, weak["same"]) == []
    kappa = read_table(report, "agreement-by-answer")["simplicity", "same"]["Kappa"]
    assert list_sentences(state, kappa) == [16, 17, 18, 19]
    page = signed_in.get(f"/studies/{study.pk}/report/items/?{weak['harder'].items.query}").text
    assert "10 found" in page and 'name="answer" value="harder"' in page
    for fields, message in [({"answer": "yes"}, "both"), ({"question": "x", "answer": "y"}, "'x'")]:
        with pytest.raises(InputError, match=message):
            ReportEntries(state, ItemFilter(**fields))


def test_skipping_hard_targets_does_not_raise_a_likert_mean(researcher):
    systems = {"bold": ["igual"] * 20, "shy": ["buena"] * 10 + [None] * 10}
    study = make_scripted_study(researcher, systems=systems, questions=[FLUENCY])

    def answer(task, _):
        rating = "5" if task.item.sentence.position < 10 else "1"
        return get_scripted_answer(study, task) | {"fluency": rating}

    answer_study(study, answer)
    report = build_report(study)

    assert read_values(report, "results", "Mean fluency") == approx({"bold": 5, "shy": 5})
    all_rated = read_values(report, "results", "Mean fluency of own outputs")
    assert all_rated == approx({"bold": 3, "shy": 5})
    difference = read_table(report, "comparisons-own_fluency")["shy", "bold"]["A − B"]
    assert (difference.value, difference.n) == (approx(0), 10)


def test_ordinal_alpha_summarises_agreement_on_a_likert_question(researcher):
    study = make_scripted_study(researcher, questions=[FLUENCY])

    def answer(task, annotator):
        rating = 1 + 3 * (task.item.sentence.position % 2) + annotator.seat.number % 2
        return get_scripted_answer(study, task) | {"fluency": str(rating)}

    answer_study(study, answer)
    report = build_report(study)

    agreement = report.results["agreement"]["fluency"]
    alpha = agreement["alpha_ordinal"]["value"]
    assert alpha > 0.7 > 0.2 > agreement["fleiss_kappa"]["value"]
    summary = report.sections[0].paragraphs[-1]
    assert f"on fluency was {alpha:.2f} (Krippendorff’s alpha, ordinal" in summary
    assert "on meaning was almost perfect (Fleiss’ kappa 1.00" in summary
    assert read_values(report, "agreement-left-out", "Fluency")["Nobody"] == alpha
