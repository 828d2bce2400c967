"""Agreement by group and by annotator, for each question type and any number of annotators."""

import io

import pandas as pd
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from pytest import approx
from sklearn.metrics import cohen_kappa_score

from tests.annotations.questionnaires.factories import answer_study, to_raw
from tests.annotations.reports.factories import build_report, make_scripted_study, read_table
from tests.annotations.statistics.factories import make_scores


def get_answer(study, task, contrary):
    if study.config.protocol == "suggestion":
        return {"suggestion": "otra" if contrary else "buena"}
    ranks = list(range(1, len(task.order) + 1))
    return to_raw(study, task, ranking=ranks[::-1] if contrary else ranks)


@pytest.mark.parametrize(
    ("protocol", "title", "split", "gap"),
    [("ranking", "rankings", -1 / 3, 4 / 3), ("suggestion", "suggestions", 1 / 3, 2 / 3)],
)
def test_dissenting_annotator_affects_group_and_leave_one_out_agreement(
    researcher, protocol, title, split, gap
):
    study = make_scripted_study(researcher, protocol, groups=[{"name": "a"}, {"name": "b"}])
    answer_study(study, lambda task, who: get_answer(study, task, contrary=who.seat.number == 6))
    contrary = study.annotators.get(seat__number=6).pseudonym

    report = build_report(study)

    by_group = report.find_block(f"{protocol}-agreement-by-group").rows
    assert [row[-1].value for row in by_group] == approx([1, split])
    tested = read_table(report, "group-differences-in-agreement")[title, "a", "b"]
    assert tested["A − B"].value == approx(gap) and tested["Two-way p"].value is not None
    left_out = {row[0].text: row[1].value for row in report.find_block("agreement-left-out").rows}
    assert left_out.pop(contrary) == approx(1) and max(left_out.values()) < 0.7


def test_every_pair_of_many_annotators_is_in_the_downloads(api, signed_in):
    scores = make_scores({"a": 0.5}, sentences=30, annotators=25)
    answers = scores.rename(columns={"score": "answer", "sentence": "item"}).drop(columns="system")
    file = SimpleUploadedFile("a.csv", answers.to_csv(index=False).encode())
    page = f"/uploads/{api.post('/api/uploads/', {'file': file}).json()['id']}/"
    stem = f"{page}files/annotator-pairs-answer-plain-all"

    pairs = pd.read_csv(io.BytesIO(signed_in.get(f"{stem}.csv").content), dtype=str)

    wide = answers.astype(str).pivot(index="item", columns="annotator", values="answer")
    a, b, n, kappa = pairs.iloc[-1, :4]
    assert (len(pairs), n) == (25 * 24 / 2, "30")
    assert float(kappa) == approx(cohen_kappa_score(wide[a], wide[b]))
    assert f'src="{stem}.png"' in signed_in.get(page).text
    assert signed_in.get(f"{stem}.png").content.startswith(b"\x89PNG")
