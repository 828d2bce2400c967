import pytest
from scipy import stats

from annotations.gold.verdicts import settle_verdict
from annotations.protocols.common.answers import CONFIRMED
from annotations.reports.data.analysis import Analysis
from annotations.reports.data.bands import Edges, band_outputs
from annotations.reports.data.loading import load_study_data
from annotations.reports.render import html, latex
from annotations.reports.report import Report
from annotations.reports.sections.replication import build_replication
from tests.annotations.questionnaires.factories import answer_study, to_raw
from tests.annotations.reports.factories import (
    SCRIPTED_ANSWERS,
    get_scripted_answer,
    make_profiled_dataset,
    read_table,
    read_values,
)
from tests.annotations.runs.factories import make_run
from tests.annotations.studies.factories import make_study_of

# Sentences 0 to 9 are of low ambiguity, and the even ones are frequent.
PAIRS = {
    "gold": ("gold", {}, ["buena"] * 20),
    "baseline": ("frequency", {}, ["falsa"] * 15 + ["buena"] * 5),
    "sot": ("lexsis", {}, ["buena"] * 8 + ["igual"] * 4 + ["mala"] * 8),
    "sot, stricter": ("lexsis", {"min_gain": 2}, ["mala"] * 20),
    "swn": ("lexsis", {"resource": "wordnet", "wsd": "global"}, ["igual"] * 10 + [None] * 10),
    "ablation": ("lexsis", {"resource": "both", "simplicity": "frequency"}, ["mala"] * 20),
    "ours": ("cassa", {}, ["buena", "falsa"] * 10),
}


def make_study(owner, systems, protocol, **settings):
    """A system is its name, its options, and its candidates for each sentence."""
    dataset = make_profiled_dataset(owner)

    def offer(words):
        return lambda target: (words[target.sentence.position] or "").split()

    runs = [
        make_run(dataset, label, offer(words), system=system, options=options)
        for label, (system, options, words) in systems.items()
    ]
    return make_study_of(dataset, runs, protocol, **settings)


def build_replication_report(study):
    analysis = Analysis(load_study_data(study))
    section = build_replication(analysis, band_outputs(analysis, Edges()))
    return section and Report(title="Replication", sections=[section])


@pytest.fixture
def pairs(researcher):
    study = make_study(researcher, PAIRS, "pairs")
    answer_study(study, lambda task, annotator: get_scripted_answer(study, task))
    return build_replication_report(study)


def test_lexsis_tables_recover_scripted_shares_in_the_papers_layout(pairs):
    assert list(read_values(pairs, "lexsis-table-5", "Meaning preservation").items()) == [
        (("SWN", "Global"), 1),
        (("SOT", "Local"), 0.6),
        (("sot, stricter", "–"), 0),
        (("ablation", "–"), 0),
        (("ours", "–"), 0.5),
        (("baseline", "–"), 0.25),
        (("gold", "–"), 1),
    ]
    simpler = read_table(pairs, "lexsis-table-5")["SOT", "Local"]["Simpler"]
    assert (simpler.value, simpler.n, simpler.strong) == (pytest.approx(8 / 12), 36, False)
    bands = read_table(pairs, "lexsis-table-6")
    assert list(bands) == [(band, wsd) for band in ("Low", "High") for wsd in ("Local", "Global")]
    assert bands["Low", "Local"]["Simpler synonyms: SOT"].value == pytest.approx(0.8)
    assert bands["High", "Local"]["Meaning preservation: SOT"].value == pytest.approx(0.2)
    assert bands["High", "Global"]["Meaning preservation: SWN"].value is None


def test_lexsis_figures_count_shared_items_once_and_its_anova_equals_scipy(pairs):
    words = [words for _, _, words in PAIRS.values()]
    items = {(n, word) for system_series in words for n, word in enumerate(system_series) if word}
    kept = sum(SCRIPTED_ANSWERS[word][0] == "yes" for _, word in items)
    figure = pairs.find_block("lexsis-figure-2")
    assert figure.categories == ["0%", "33%", "67%", "100%"]
    assert {series.name: [cell.value for cell in series.cells] for series in figure.series} == {
        "All items": [len(items) - kept, 0, 0, kept],
        "gold": [0, 0, 0, 20],
        "sot": [8, 0, 0, 12],
    }
    expected = stats.f_oneway(
        *(
            [SCRIPTED_ANSWERS[w][0] == "yes" for w in system_series if w] * 3
            for system_series in words
        )
    )
    anova = read_table(pairs, "lexsis-anova")["Meaning preservation"]
    assert anova["F"].value == pytest.approx(expected.statistic)
    assert anova["Degrees of freedom"].text == "6, 383"


def test_cassa_tables_recover_scripted_shares_and_render(pairs):
    averages = read_table(pairs, "cassa-table-1")
    assert [next(iter(averages)), list(averages)[-1]] == ["baseline", "ours"]
    assert [cell.value for cell in averages["ours"].values()] == [None, 0.5, 1, 1]
    by_band = read_values(pairs, "cassa-table-2", "Meaning (%)")
    assert (by_band["ours", "[HIGH]"], by_band["ours", "[LOW]"]) == (1, 0)
    overlap = read_values(pairs, "cassa-overlap", "Same substitute (%)")
    assert (overlap["ours", "baseline"], overlap["ours", "swn"]) == (pytest.approx(0.45), 0)
    assert "LexSiS figure 1" in html.render_body(pairs)
    assert "SimpSyn. (\\%)" in latex.render_document(pairs)


def test_the_two_option_wording_also_gives_the_share_that_merges_ties(researcher):
    study = make_study(
        researcher, {"swn": PAIRS["swn"]}, "pairs", two_options=True, judgements_per_item=4
    )

    def find_them_equal(task, annotator):
        simplicity = "not_harder" if task.order == [0, 1] else "not_simpler"
        return to_raw(study, task, meaning="yes", simplicity=simplicity)

    answer_study(study, find_them_equal)
    row = read_table(build_replication_report(study), "lexsis-table-5")["SWN", "Global"]
    assert (row["Simpler"].value, row["Simpler, merging ties"].value) == (0, 0.5)


def test_cassas_complexity_accuracy_is_over_the_words_that_each_system_chose(researcher):
    study = make_study(researcher, {name: PAIRS[name] for name in ("ours", "swn")}, "complexity")
    rate = lambda task: "complex" if task.item.sentence.position < 5 else "simple"  # noqa: E731
    answer_study(study, lambda task, annotator: to_raw(study, task, complexity=rate(task)))
    assert read_values(build_replication_report(study), "cassa-complexity", "Accuracy (%)") == {
        "swn": 0.5,
        "ours": 0.25,
    }


def test_frenlys_generators_and_selectors_are_scored_against_the_validated_pool(researcher):
    systems = {
        "r": ("frenlys", {"selector": "none"}, ["buena mala falsa"] * 10 + ["mala"] * 10),
        "f": ("frenlys", {"generator": "fasttext"}, ["igual"] * 20),
        "u": ("frenlys", {"generator": "union", "selector": "word"}, ["buena igual"] * 20),
    }
    study = make_study(researcher, systems, "validation")
    valid = lambda task: SCRIPTED_ANSWERS[task.item.content["words"][0]][0]  # noqa: E731
    answer_study(study, lambda task, annotator: to_raw(study, task, validity=valid(task)))
    report = build_replication_report(study)
    generators = read_table(report, "frenlys-table-1")
    assert list(generators) == ["ReSyf", "FastText, then POS"]
    assert [cell.value for cell in generators["ReSyf"].values()] == [None, 0.5, 0.25, 0.25, 0.25]
    assert read_values(report, "frenlys-table-2", "F1") == {"FastText Word": 1}
    settle_verdict(study, study.items.filter(content__words=["falsa"]).first().pk, True, researcher)
    assert (
        read_values(build_replication_report(study), "frenlys-table-1", "Prec.")["ReSyf"] == 11 / 40
    )


def test_frenlys_rankers_are_scored_against_the_mean_ranks(researcher):
    order = ["urbe", "buena", "igual", "falsa", "mala"]
    systems = {
        "a": ("frenlys", {"ranker": "svm"}, ["buena igual falsa mala"] * 20),
        "b": ("frenlys", {}, ["buena mala igual falsa"] * 5 + ["mala falsa igual buena"] * 15),
    }
    study = make_study(researcher, systems, "ranking", candidates_per_system=4)

    def rank(task, annotator):
        words = task.item.content["words"]
        return {"ranking": [order.index(words[i]) + 1 for i in task.order], CONFIRMED: True}

    answer_study(study, rank)
    rows = read_table(build_replication_report(study), "frenlys-table-3")
    assert [cell.value for cell in rows["SVM"].values()] == [None, 1, 1, 1]
    assert [cell.value for cell in rows["Frequency"].values()][1:] == pytest.approx(
        [0.25, 0.125, 2 / 3]
    )


@pytest.mark.parametrize("protocol", ["pairs", "validation"])
def test_a_study_with_one_judgement_still_has_its_tables(researcher, protocol):
    systems = PAIRS | {"f": ("frenlys", {}, ["igual"] * 20)}
    study, answered = make_study(researcher, systems, protocol), []

    def answer_once(task, annotator):
        if answered:
            return None
        answered.append(task)
        return (
            get_scripted_answer(study, task)
            if protocol == "pairs"
            else to_raw(study, task, validity="yes")
        )

    answer_study(study, answer_once)
    assert "undefined" in html.render_body(build_replication_report(study))


def test_study_of_other_systems_has_no_replication_section(researcher):
    study = make_study(researcher, {"baseline": PAIRS["baseline"]}, "pairs")
    answer_study(study, lambda task, annotator: get_scripted_answer(study, task))
    assert build_replication_report(study) is None
