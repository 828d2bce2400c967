"""A rating study with references and uploaded scores, from the study file to report and bundle."""

import pytest
from scipy import stats

from annotations.bundles.exporter import export_bundle
from annotations.bundles.importer import import_bundle
from annotations.questionnaires.simulation import simulate_study
from annotations.reports.data.analysis import Analysis
from annotations.reports.data.loading import load_study_data
from annotations.reports.sections.automatic import build_automatic
from annotations.runs.models import Output
from annotations.studies.study_file import create_from_file
from tests.annotations.runs.test_sentence_scores import EXPECTED, REFERENCES, SOURCES

STUDY_FILE = """
name: Ratings
language: pt
dataset: sources.txt
references: [first.txt, second.txt]
protocol: rating
pilot: true
systems: [reference, {outputs: good.tsv}, {outputs: short.tsv}]
"""
OUTPUTS = {"good": REFERENCES[1], "short": [text.removesuffix(" Foi caro.") for text in SOURCES]}


def compute_lens(text):
    return sum(map(ord, text)) % 97


@pytest.fixture
def study(researcher, tmp_path):
    files = {"sources.txt": SOURCES, "first.txt": REFERENCES[0], "second.txt": REFERENCES[1]}
    for label, texts in OUTPUTS.items():
        files[f"{label}.tsv"] = ["output\tLENS", *(f"{t}\t{compute_lens(t)}" for t in texts)]
    for name, lines in (files | {"study.yaml": [STUDY_FILE]}).items():
        (tmp_path / name).write_text("\n".join(lines), encoding="utf-8")
    study = create_from_file(tmp_path / "study.yaml", researcher)
    simulate_study(study)
    return study


def test_the_report_correlates_each_score_with_each_scale(study):
    data = load_study_data(study)
    tables = {table.key: table for table in build_automatic(Analysis(data)).blocks}
    assert len(tables) == 4 and "reference" in data.labels
    scores = tables["automatic-scores"]
    bleu = {row[0].text: row[scores.columns.index("BLEU")].value for row in scores.rows}
    assert bleu.keys() == OUTPUTS.keys() and bleu["good"] == pytest.approx(100)
    credits = data.credits[data.credits["system"] != "reference"]
    ratings = data.select_answers("meaning").astype({"answer": int}).merge(credits, on="item")
    means = ratings.groupby(["system", "substitute"], as_index=False)["answer"].mean()
    expected = stats.pearsonr(means["substitute"].map(compute_lens), means["answer"]).statistic
    rows = {row[0].text: row[1] for row in tables["automatic-correlations-meaning"].rows}
    assert rows["LENS (uploaded)"].value == pytest.approx(expected)
    assert rows["SARI"].n == 24


def test_a_bundle_keeps_references_and_scores(study, researcher, tmp_path, stub_figures):
    export_bundle(study, tmp_path / "bundle")
    dataset = import_bundle(tmp_path / "bundle", researcher, "Copy").dataset
    assert list(dataset.sentences.values_list("references", flat=True)) == EXPECTED
    assert dataset.reference_count == 2
    output = Output.objects.filter(run__dataset=dataset, run__label="good").first()
    assert output.scores == {"LENS": compute_lens(output.text)}
