"""The report recovers the effects in scripted answers, whichever side was shown first."""

import pytest
from pytest import approx

from annotations.questionnaires.models import Judgement
from annotations.questionnaires.quality_control import exclude_annotator
from annotations.runs.models import Output
from annotations.studies.models import Task
from tests.annotations.questionnaires.factories import answer_study, to_raw
from tests.annotations.reports.factories import (
    build_report,
    get_scripted_answer,
    make_answered_study,
    make_profiled_dataset,
    make_scripted_runs,
    make_scripted_study,
    read_table,
    read_values,
)
from tests.annotations.runs.factories import make_sentence_run
from tests.annotations.studies.factories import make_study_of

SUCCESS = {"strong": 0.8, "shy": 0.25, "weak": 0.2}


@pytest.mark.parametrize("order", [None, [0, 1], [1, 0]], ids=["balanced", "original", "output"])
def test_pairs_report_recovers_scripted_effects(researcher, order):
    study = make_scripted_study(researcher)
    if order:
        Task.objects.update(order=order)
    answer_study(study, lambda task, _: get_scripted_answer(study, task))

    report = build_report(study)

    assert report.marks == report.notices == []
    check_results(report)
    check_comparisons(report)
    check_bands(report)
    check_errors(report)


def check_results(report):
    def read(column):
        return read_values(report, "results", column)

    assert list(read("Success")) == ["strong", "shy", "weak"]
    assert read("Success") == approx(SUCCESS)
    assert read("Coverage") == approx({"strong": 1, "shy": 0.25, "weak": 1})
    assert read("Meaning preserved") == approx({"strong": 1, "shy": 1, "weak": 0.2})
    assert read("Simpler") == approx({"strong": 0.8, "shy": 1, "weak": 0.5})
    assert read("Simpler among synonyms (same annotator)")["weak"] == 1
    shy = read_table(report, "results")["shy"]
    assert (shy["Success"].n, shy["Meaning preserved"].n) == (20, 15)
    assert read_values(report, "answers-simplicity", "harder")["weak"] == approx(0.5)
    kappa = read_table(report, "agreement")["Fleiss’ kappa"]["Meaning"]
    assert (kappa.value, kappa.n, kappa.text) == (approx(1), 36, "almost perfect")
    assert read_values(report, "automatic-scores", "ACC@1") == approx(SUCCESS)
    correlations = read_values(report, "automatic-correlations", "Across judged outputs: Pearson")
    assert correlations["ACC@1"] == approx(1)


def check_comparisons(report):
    pairs = read_table(report, "comparisons")
    assert {pair: row["A − B"].value for pair, row in pairs.items()} == approx(
        {("strong", "shy"): 0.55, ("strong", "weak"): 0.6, ("shy", "weak"): 0.05}
    )
    assert [row["Outputs differ"].value for row in pairs.values()] == [15, 16, 16]
    assert [row["Verdict"].text for row in pairs.values()] == [
        "differ",
        "differ",
        "no clear difference",
    ]
    difference = pairs["strong", "shy"]["A − B"]
    # Eleven differences of 1 and nine of 0: t(19) = 2.093, standard error 0.1141.
    assert (difference.low, difference.high) == approx((0.3111, 0.7889), abs=1e-4)
    both = read_values(report, "comparisons-both-changed", "A − B")
    assert (both["strong", "shy"], both["shy", "weak"]) == approx((0, 0.2))
    best, differences, _ = report.sections[0].paragraphs
    assert best.startswith("strong scored best on success, with 80.0%")
    assert "strong was ahead of shy by 55.0 points (95% interval 31.1 to 78.9" in differences
    assert "), and further ahead of weak." in differences
    assert "between shy and weak, 5.0 points" in differences


def check_bands(report):
    def read(key, band):
        return list(read_values(report, key, band).values())

    assert read("by-ambiguity", "low") == approx([1, 0.5, 0.4])
    assert read("by-ambiguity", "high") == approx([0.6, 0, 0])
    assert read("by-frequency", "high") == approx([0.8, 0.3, 0.2])
    assert read("by-part-of-speech", "ADJ") == approx([0, 0, 0])
    assert read("by-column-1-genre", "news") == approx([1, 1, 1])
    assert read("by-column-2-grade", "under 9.5") == approx([1, 0.5, 0.4])
    assert read_values(report, "results-by-ambiguity", "Simpler")["high", "weak"] == 0
    agreement = read_table(report, "agreement-meaning-by-band")
    assert agreement["System", "weak"]["Fleiss’ kappa"].value == approx(1)
    assert agreement["System", "strong"]["Fleiss’ kappa"].value is None  # Always "yes".


def check_errors(report):
    bars = {s.name: [c.value for c in s.cells] for s in report.find_block("votes-success").series}
    assert bars == {"strong": [4, 0, 0, 16], "shy": [0, 0, 0, 5], "weak": [16, 0, 0, 4]}
    weak = read_table(report, "kinds-of-failure")["weak"]
    assert [cell.value for cell in list(weak.values())[1:]] == [16, 0, 6, 0]
    assert {row[1].text for row in report.find_block("worst-outputs").rows} == {"mala"}


def test_first_side_bias_is_reported_as_a_side_effect(researcher):
    study = make_scripted_study(researcher, judgements_per_item=4)
    answer_study(study, lambda *_: {"meaning": "yes", "simplicity": "first"})

    report = build_report(study)

    effect = read_values(report, "side-effect", "Difference")
    assert effect == approx({"Success": 1, "Meaning preserved": 0, "Simpler": 1})
    assert list(read_values(report, "results", "Simpler").values()) == approx([0.5] * 3)


def test_with_two_options_a_tie_is_never_flipped_into_simpler(researcher):
    study = make_scripted_study(researcher, two_options=True, judgements_per_item=4)
    answer_study(study, lambda *_: {"meaning": "yes", "simplicity": "no"})  # All equally simple.

    report = build_report(study)

    assert set(read_values(report, "results", "Success").values()) == {0}
    assert {"simplicity_output_first", "simplicity_original_first"} < {*report.results["agreement"]}


def test_the_two_rules_for_simpler_among_synonyms_keep_different_judgements(researcher):
    study = make_scripted_study(researcher)

    def answer(task, annotator):
        dissenter = annotator.seat.number == 1
        intended = ("no", "harder") if dissenter else ("yes", "simpler")
        return to_raw(study, task, meaning=intended[0], simplicity=intended[1])

    answer_study(study, answer)

    strong = build_report(study).results["systems"]["strong"]
    by_annotator, by_majority = (strong[f"simpler_if_{r}same_meaning"] for r in ("", "most_"))
    assert (by_annotator["value"], by_annotator["n"]) == (1, 40)
    assert (by_majority["value"], by_majority["n"]) == (approx(2 / 3), 60)


def test_partial_study_is_marked_and_unbiased_by_unchanged_targets(researcher):
    systems = {"half": ["buena"] * 10 + [None] * 10}
    study = make_scripted_study(researcher, systems=systems)
    answer_study(
        study,
        lambda task, _: (
            get_scripted_answer(study, task) if task.item.sentence.position < 4 else None
        ),
    )

    report = build_report(study)

    assert report.marks == ["Partial: 12 of 30 judgements"]
    assert report.results["partial"]
    assert report.results["systems"]["half"]["success"]["value"] == approx(0.5)


def test_flagged_task_adds_a_notice_and_keeps_the_report_partial(researcher):
    study = make_answered_study(researcher)
    Judgement.objects.filter(pk=Judgement.objects.first().pk).update(answers={}, flag="Cut short")

    report = build_report(study)

    assert report.results["partial"]
    assert "flagged the item as broken instead of answering: 1." in report.notices[1]


def test_groups_are_reported_separately_and_compared(researcher):
    study = make_scripted_study(researcher, groups=[{"name": "kind"}, {"name": "harsh"}])

    def answer(task, annotator):
        if annotator.group.name == "harsh":
            return to_raw(study, task, meaning="no", simplicity="harder")
        return get_scripted_answer(study, task)

    answer_study(study, answer)
    report = build_report(study)

    success = read_values(report, "results-by-group", "Success")
    assert {label: success[label, "kind"] for label in SUCCESS} == approx(SUCCESS)
    assert {success[label, "harsh"] for label in SUCCESS} == {0}
    difference = read_table(report, "group-differences-success")["strong", "harsh", "kind"]
    assert (difference["A − B"].value, difference["Verdict"].text) == (approx(-0.8), "differ")


def test_excluded_annotators_count_only_in_their_own_table(researcher):
    study = make_scripted_study(researcher)
    contrary = {"meaning": "no", "simplicity": "equal"}
    answer_study(
        study, lambda t, a: contrary if a.seat.number == 1 else get_scripted_answer(study, t)
    )
    left_out = list(read_values(build_report(study), "agreement-left-out", "Meaning").values())
    exclude_annotator(study.annotators.get(seat__number=1))
    answer_study(study, lambda task, _: get_scripted_answer(study, task))

    report = build_report(study)

    assert left_out[1] == approx(1) and max(left_out[0], *left_out[2:]) < 0.5
    assert read_values(report, "results", "Success") == approx(SUCCESS)
    success = read_values(report, "with-excluded", "Success")
    assert (success["strong", "Without"], success["strong", "With"]) == approx((0.8, 0.6))


def test_first_exposures_exclude_repeated_sentences(researcher):
    study, seen = make_scripted_study(researcher), set()

    def answer(task, annotator):
        again = (annotator.pk, task.item.sentence_id) in seen
        seen.add((annotator.pk, task.item.sentence_id))
        return to_raw(study, task, meaning="no" if again else "yes", simplicity="simpler")

    answer_study(study, answer)

    meaning = read_values(build_report(study), "first-exposures", "Meaning preserved")
    assert meaning["weak", "First only"] == 1 > meaning["weak", "All"]


def test_rankings_recover_scripted_order_from_any_initial_order(researcher):
    study = make_scripted_study(researcher, "ranking")
    order = ["buena", "igual", "urbe", "falsa", "mala"]

    def answer(task, _):
        words = task.item.content["words"]
        ranked = sorted(words, key=order.index)
        return to_raw(study, task, ranking=[ranked.index(word) + 1 for word in words])

    answer_study(study, answer)
    report = build_report(study)

    # "shy" is first five times, and otherwise takes the original's second place.
    ranks = {"strong": 1, "shy": 1.75, "(original)": 2, "weak": 2.6}
    assert read_values(report, "results", "Mean rank") == approx(ranks)
    simpler = read_values(report, "results", "Simpler than the original")
    assert [simpler[label] for label in SUCCESS] == approx([1, 0.25, 0.2])
    strengths = read_values(report, "strengths", "Strength")
    assert sorted(strengths, key=strengths.get, reverse=True) == list(ranks)
    assert report.results["agreement"]["ranking"]["kendall_w"]["value"] == approx(1)
    assert "strong was ahead of shy by 0.75 places" in report.sections[0].paragraphs[1]
    assert list(
        read_values(report, "side-effect", "Final rank less the middle rank").values()
    ) == approx([0, 0, 0], abs=0.15)


@pytest.mark.parametrize(
    ("protocol", "answer", "column", "expected"),
    [
        (
            "validation",
            lambda word, n: {"validity": "yes" if word == "buena" else "no"},
            "First-candidate validity",
            SUCCESS,
        ),
        ("suggestion", lambda word, n: {"suggestion": "Buena"}, "Match with suggestions", SUCCESS),
        (
            "complexity",
            lambda word, n: {"complexity": "complex" if n < 5 else "simple"},
            "Share rated complex",
            {"strong": 0.25, "weak": 0.25, "shy": 1},
        ),
    ],
)
def test_other_protocols_recover_scripted_effects(researcher, protocol, answer, column, expected):
    study = make_scripted_study(researcher, protocol)
    answer_study(
        study,
        lambda task, _: answer("".join(task.item.content["words"]), task.item.sentence.position),
    )

    assert read_values(build_report(study), "results", column) == approx(expected)


def test_custom_questions_are_reported_by_system(researcher):
    fluency = {"name": "fluency", "type": "likert", "prompt": "Fluent?"}
    study = make_scripted_study(researcher, questions=[fluency])

    def answer(task, _):
        rating = "5" if task.item.content["words"][1] == "buena" else "2"
        return get_scripted_answer(study, task) | {"fluency": rating}

    answer_study(study, answer)
    report = build_report(study)

    means = {"strong": 4.4, "shy": 5, "weak": 2.6}
    assert read_values(report, "results", "Mean fluency of own outputs") == approx(means)
    assert read_values(report, "answers-fluency", "2")["weak"] == approx(0.8)
    assert report.results["agreement"]["fluency"]["alpha_interval"]["value"] == approx(1)


def test_whole_sentences_are_banded_by_the_words_changed(researcher):
    def rewrite(text):
        once = text.replace("urbe", "villa")
        return once.replace("grande", "enorme") if " 1" in text else once

    dataset = make_profiled_dataset(researcher)
    study = make_study_of(dataset, [make_sentence_run(dataset, "whole", rewrite)])

    def answer(task, _):
        meaning = "no" if "enorme" in task.item.content["words"][1] else "yes"
        return to_raw(study, task, meaning=meaning, simplicity="simpler")

    answer_study(study, answer)

    row = read_table(build_report(study), "by-words-changed")["whole"]
    assert [(row[band].value, row[band].n) for band in "12"] == [(1, 9), (0, 11)]


def test_notices_list_stand_ins_edits_and_sampling_filters(researcher):
    dataset = make_profiled_dataset(researcher)
    runs = make_scripted_runs(dataset)
    runs[0].provenance = {"stand_ins": [{"paper": "ReSyf", "used": "a thesaurus"}]}
    runs[0].save()
    Output.objects.filter(run=runs[1], sentence__position__lt=2).update(corrected=True)
    study = make_study_of(dataset, runs, sampling={"changed_by_all": True})
    answer_study(study, lambda task, _: get_scripted_answer(study, task))

    notices = " ".join(build_report(study).notices)

    assert "(changed by all systems), which kept 5 of 20 (25%)" in notices
    assert "a thesaurus for ReSyf (in strong)" in notices
    assert "before the study: 2 of weak" in notices


def test_intervals_are_clipped_to_the_valid_range(researcher):
    groups = [{"name": "one"}, {"name": "two"}]
    study = make_scripted_study(researcher, "ranking", groups=groups, judgements_per_item=2)

    def answer(task, annotator):
        ranks = list(range(1, len(task.order) + 1))
        return to_raw(study, task, ranking=ranks[::-1] if annotator.seat.number % 2 else ranks)

    answer_study(study, answer)
    report = build_report(study)

    assert read_table(report, "results-by-group")["strong", "one"]["Mean rank"].low == 1
    difference = read_table(report, "group-differences-simpler")["strong", "one", "two"]["A − B"]
    assert (difference.low, difference.high) == (-1, 1)
