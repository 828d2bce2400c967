"""A cell lists exactly the items that its statistic was computed from."""

import pytest

from annotations.questionnaires.quality_control import exclude_annotator
from annotations.reports.cache import request_report
from annotations.reports.drilldown.queries import ReportEntries
from tests.annotations.questionnaires.factories import answer_study, build_passing_answers, to_raw
from tests.annotations.reports.factories import (
    SYSTEMS,
    get_scripted_answer,
    make_scripted_study,
    read_table,
)


def list_entries(state, cell):
    return ReportEntries(state, cell.items)[:]


def list_sentences(state, cell):
    return sorted(int(entry.after.split()[1]) for entry in list_entries(state, cell))


def get_position(task):
    return task.item.sentence.position


def test_a_conditional_share_lists_neither_unchanged_nor_unjudged_nor_dropped_outputs(researcher):
    study = make_scripted_study(researcher)
    answer_study(
        study, lambda task, _: get_scripted_answer(study, task) if get_position(task) > 1 else None
    )
    state = request_report(study)
    results = read_table(state.read_report(), "results")

    assert list_sentences(state, results["shy"]["Coverage"]) == list(range(20))
    assert list_sentences(state, results["shy"]["Success"]) == list(range(2, 20))
    assert list_sentences(state, results["shy"]["Meaning preserved"]) == [2, 3, 4]
    assert list_sentences(state, results["weak"]["Simpler among synonyms (majority)"]) == [2, 3]
    both = read_table(state.read_report(), "comparisons-both-changed")
    assert list_sentences(state, both["strong", "shy"]["A − B"]) == list(range(5))


def test_side_and_first_exposure_cells_list_only_matching_items(researcher):
    study = make_scripted_study(researcher, judgements_per_item=1)
    seen, first_exposures, output_first = set(), set(), set()

    def answer(task, annotator):
        item = (get_position(task), task.item.content["words"][1])
        if (annotator.pk, get_position(task)) not in seen:
            first_exposures.add(item)
        if task.order == [1, 0]:
            output_first.add(item)
        seen.add((annotator.pk, get_position(task)))
        return get_scripted_answer(study, task)

    answer_study(study, answer)
    state = request_report(study)
    report = state.read_report()

    side = read_table(report, "side-effect")["Success"]["Output first"]
    assert list_sentences(state, side) == sorted(number for number, _ in output_first)
    first = read_table(report, "first-exposures")["weak", "First only"]["Meaning preserved"]
    expected = [n for n, word in enumerate(SYSTEMS["weak"]) if (n, word) in first_exposures]
    assert list_sentences(state, first) == expected and 0 < len(expected) < 20


def test_items_judged_only_by_excluded_annotators_need_with_excluded(researcher):
    study = make_scripted_study(researcher)

    def answer(task, annotator):
        criteria = annotator.seat.number == 1 or get_position(task) < 3
        return to_raw(study, task, meaning="yes", simplicity="same") if criteria else None

    answer_study(study, answer)
    exclude_annotator(study.annotators.get(seat__number=1))
    state = request_report(study)
    table = read_table(state.read_report(), "with-excluded")

    assert list_sentences(state, table["shy", "Without"]["Simpler"]) == [0, 1, 2]
    assert list_sentences(state, table["shy", "With"]["Simpler"]) == [0, 1, 2, 3, 4]
    kappas = read_table(state.read_report(), "agreement-with-excluded")["meaning", "Fleiss’ kappa"]
    assert [len(list_entries(state, kappas[key])) for key in ("Without", "With")] == [3, 36]


@pytest.mark.parametrize("protocol", ["pairs", "complexity", "validation", "suggestion"])
def test_entry_count_equals_n_for_target_and_item_statistics(researcher, protocol):
    groups = [{"name": "one"}, {"name": "two"}]
    study = make_scripted_study(researcher, protocol, groups=groups)

    def answer(task, annotator):
        return (
            build_passing_answers(study, task)
            if get_position(task) % 7 >= annotator.seat.number
            else None
        )

    answer_study(study, answer)
    state = request_report(study)
    report = state.read_report()
    primary = report.find_block("results").columns[1]
    cells = [
        row[primary]
        for key in ("results", "results-by-group", "results-by-ambiguity")
        for row in read_table(report, key).values()
    ]
    for table in report.tables:
        narrowed = table.key.endswith(("left-out", "in-agreement", "by-answer"))
        if "agreement" in table.key and not narrowed:
            cells += [cell for row in table.rows[:4] for cell in row if cell.items]

    cells = [cell for cell in cells if cell.items]
    assert len({cell.n for cell in cells}) > 5
    assert [len(ReportEntries(state, cell.items)) for cell in cells] == [cell.n for cell in cells]
