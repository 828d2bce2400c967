import io

import pandas as pd
import pytest
from click.testing import CliRunner

from annotations.bundles.judgement_table import COLUMNS, build_judgement_table
from annotations.questionnaires.models import Judgement
from annotations.questionnaires.simulation import simulate_study
from annotations.reports.data.loading import load_study_data
from lexeval.commands.study import command
from tests.annotations.studies.factories import make_study


def make_simulated_study(owner, protocol="pairs", **settings):
    study = make_study(owner, protocol, 3, pilot=True, **settings)
    simulate_study(study)
    return study


def read_csv(response):
    return pd.read_csv(io.BytesIO(response.getvalue()))


def test_pair_rows_match_the_stored_judgements(researcher):
    study = make_simulated_study(researcher)
    table = build_judgement_table(study)
    assert len(table) == 2 * Judgement.objects.count()
    assert table["counts"].all() and table["simulated"].all()
    rows = table[table["question"] == "simplicity"].set_index(["annotator", "position"])
    for judgement in Judgement.objects.all():
        assignment = judgement.assignment
        row = rows.loc[assignment.annotator.pseudonym, assignment.position + 1]
        assert row["raw_answer"] == judgement.answers["simplicity"]
        assert row["order"] == judgement.order.index(1) + 1
        assert row["seconds"] == judgement.milliseconds / 1000
        assert row["substitute"] == {"alpha": "casa", "beta": "finca"}[row["system"]]
        assert row["output"] == row["original"].replace(row["target"], row["substitute"])
        is_output_chosen = row["raw_answer"] == ["first", "second"][row["order"] - 1]
        assert (row["answer"] == "simpler") == is_output_chosen


def test_a_shared_output_has_a_row_for_each_system(researcher):
    table = build_judgement_table(
        make_simulated_study(researcher, systems={"a": ["casa"], "b": ["casa"]})
    )
    assert set(table.groupby(["judgement", "question"])["system"].agg(tuple)) == {("a", "b")}


def test_a_ranking_has_a_row_for_each_option(researcher):
    study = make_simulated_study(researcher, "ranking")
    table, ranks = build_judgement_table(study), load_study_data(study).ranks
    assert set(table["system"]) == {"(original)", "alpha", "beta"}
    words = table["substitute"].fillna(table["target"])
    assert sorted(
        zip(table["item"], words, table["answer"], table["order"], strict=True)
    ) == sorted(zip(ranks["item"], ranks["candidate"], ranks["rank"], ranks["start"], strict=True))


def test_side_by_side_ratings_belong_to_the_output_at_that_position(researcher):
    table = build_judgement_table(make_simulated_study(researcher, "rating", side_by_side=True))
    rows = table[table["question"] == "simplicity"].set_index(["annotator", "position", "order"])
    for judgement in Judgement.objects.all():
        assignment = judgement.assignment
        options = assignment.task.item.content["options"]
        for index, option in enumerate(judgement.order):
            row = rows.loc[assignment.annotator.pseudonym, assignment.position + 1, index + 1]
            assert row["answer"] == judgement.answers["simplicity"][index]
            assert row["output"] == "".join(options[option])
            assert {"alpha": "casa", "beta": "finca"}[row["system"]] in row["output"]


def test_an_excluded_annotators_rows_do_not_count(researcher):
    study = make_simulated_study(researcher)
    annotator = study.annotators.first()
    study.annotators.filter(pk=annotator.pk).update(excluded=True)
    table = build_judgement_table(study)
    assert set(table.loc[~table["counts"], "annotator"]) == {annotator.pseudonym}
    assert table["counts"].sum() == len(load_study_data(study).judgements)


@pytest.mark.parametrize(("client_name", "path"), [
    ("signed_in", "/studies/{}/judgements.csv"), ("api", "/api/studies/{}/judgements/")
])  # fmt: skip
def test_free_text_is_on_request_scrubbed_and_escaped(researcher, request, client_name, path):
    questions = [{"name": "comment", "type": "text", "prompt": "Why?"}]
    study = make_simulated_study(researcher, questions=questions)
    Judgement.objects.update(answers={"meaning": "yes", "comment": "=1+1\r\n ana@example.org"})
    client, url = request.getfixturevalue(client_name), path.format(study.pk)
    assert set(read_csv(client.get(url))["answer"]) == {"yes"}
    table = read_csv(client.get(url, {"free_text": "true"}))
    assert set(table["answer"]) == set(table["raw_answer"]) == {"yes", "'=1+1\r\n [removed]"}


def test_the_command_prints_only_the_header_without_judgements(researcher):
    study = make_study(researcher)
    result = CliRunner().invoke(command, ["judgements", study.name], catch_exceptions=False)
    assert result.stdout_bytes.decode("utf-8-sig").split() == [",".join(COLUMNS)]
