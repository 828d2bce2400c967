import io
import subprocess
import sys

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from annotations.external_judgements import files
from simplifier.errors import InputError
from tests.annotations.external_judgements.conftest import read_json
from tests.annotations.statistics.factories import make_scores

# Observed agreement 2/3 and chance 1/2.
KAPPA = 1 / 3
BY_ITEM = "item,Ana,Bo,Zoë\ni1,1,1,1\ni2,0,0,0\ni3,1,1,0\ni4,0,1,0\n"
TABLE = pd.read_csv(io.StringIO(BY_ITEM), index_col="item")
LONG = TABLE.rename_axis(columns="annotator").stack().rename("answer").to_csv()
BY_ANNOTATOR = TABLE.T.rename_axis("annotator").to_csv()
QUALTRICS = """\
StartDate,Status,Duration (in seconds),ResponseId,Q1,Q2,Q3,Q4
Start Date,Response Type,Duration (in seconds),Response ID,Same?,Same?,Same?,Same?
"{""ImportId"":""startDate""}",x,x,x,x,x,x,x
2026-01-01,Survey Preview,3,R_0,No,No,No,No
2026-01-02,IP Address,61,R_1,Yes,No,Yes,No
2026-01-02,IP Address,75,R_2,Yes,No,Yes,Yes
2026-01-03,IP Address,90,R_3,Yes,No,No,No
"""
GOOGLE_FORM = """\
Marca temporal,¿Igual?,¿Igual?,¿Igual?,¿Igual?
1/2,Sí,No,Sí,No
1/2,Sí,No,Sí,Sí
1/3,Sí,No,No,No
"""


def save_as_xlsx(frame):
    frame.to_excel(buffer := io.BytesIO(), startrow=2, startcol=1)
    return buffer.getvalue()


SAME_JUDGEMENTS = {
    "long": (LONG, "long"),
    "1.0 is 1": (LONG.replace("Ana,1", "Ana,1.0").replace("Bo,1", 'Bo,"1,00"'), "long"),
    "any case": (LONG.replace(",1", ",yes", 3).replace(",1", ", YES").replace(",0", ",no"), "long"),
    "NA as a name": (LONG.replace("Ana", "NA").replace("i1", "null"), "long"),
    "NA as a word": (LONG.replace(",1", ",NA").replace(",0", ",null"), "long"),
    "missing answers": (LONG + "i1,Cy,\n", "long"),
    "a repeated row": (LONG + "i1,Ana,1\n", "long"),
    "French Excel": (
        LONG.replace("item,annotator,answer", "Mon étude\n\nÉlément,Annotateur,Réponse")
        .replace(",", ";")
        .encode("cp1252"),
        "long",
    ),
    "rows of items": (BY_ITEM, "items"),
    "an unknown heading": (BY_ITEM.replace("item", "clip"), "items"),
    "numbered rows": (BY_ITEM.replace("item", "nº").replace("\ni", "\n"), "items"),
    "no names for rows": (TABLE.to_csv(index=False), "items"),
    "summaries": (TABLE.assign(Majority=[1, 0, 1, 0]).to_csv() + "Total,2,3,1,2\n", "items"),
    "a workbook": (save_as_xlsx(TABLE), "items"),
    "rows of annotators": (BY_ANNOTATOR, "annotators"),
    "Qualtrics": (QUALTRICS, "annotators"),
    "Google Forms": (GOOGLE_FORM, "annotators"),
}


@pytest.mark.parametrize("case", SAME_JUDGEMENTS)
def test_file_variants_give_the_same_kappa(run_command, case):
    content, layout = SAME_JUDGEMENTS[case]
    actual = read_json(run_command("agreement", content, "--layout", layout, "--json"))[
        "fleiss_kappa"
    ]
    assert (actual["value"], actual["n"]) == pytest.approx((KAPPA, 4))


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (BY_ITEM, [], "set --layout to annotators or items"),
        (BY_ITEM, ["--layout", "annotators"], "suggests that the rows are not annotators"),
        (LONG, ["--layout", "items"], "has a row for each answer"),
        (LONG + "i1,Ana,0\n", [], "row 14: “0” contradicts “1” in row 2"),
        (LONG + ",Ana,0\n", [], "row 14: an answer has no item"),
        (LONG + "i5,Ana,0,5\n", [], "row 14: “5” lies beyond the 3 columns"),
        (LONG + "i5,Ana,#REF!\n", [], "row 14: #REF! is a formula’s error"),
        (LONG + 'i5,Ana,"1,250"\n', [], "could mark decimals or thousands"),
        (LONG, ["--scale", "1,2"], "row 5: “0” is not on the scale"),
        (LONG, ["--scale", "0,1,1.0"], "must list from 2 to 200 different answers"),
        (LONG.replace(",1", ",good"), ["--ordered"], "row 2: “good” is not a number"),
        (LONG, ["--question", "meaning"], "has no column “question”"),
        ("item,annotator,answer\n", [], "has no answers"),
        (BY_ITEM.replace("Bo", "Ana"), ["--layout", "items"], "two columns are named “Ana”"),
        (TABLE.to_csv(index=False, header=False), ["--layout", "items"], "Add a header"),
        (TABLE.assign(years=[31, 25, 44, 25]).to_csv(), ["--layout", "items"], "column “years”"),
        (TABLE.assign(state="checked").to_csv(), ["--layout", "items"], "column “state”"),
        (LONG + "".join(f"x{n},Ana,w{n}\n" for n in range(300)), [], "the limit is 200"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_ambiguous_file_is_rejected_with_row_and_cause(run_command, content, options, message):
    result = run_command("agreement", content, *options)
    assert result.exit_code == 1
    assert message in result.stderr


def test_ignored_column_produces_a_notice(run_command):
    content = TABLE.assign(years=[31, 25, 44, 25]).to_csv()
    result = run_command("agreement", content, "--layout", "items", "--ignore", "Years")
    assert "Fleiss’ kappa                  0.333" in result.stdout
    assert "left out: “years”" in result.stderr


def test_the_declared_scale_changes_ac1_and_ordered_adds_coefficients(run_command):
    two = "\n".join(line for line in LONG.splitlines() if "Zoë" not in line)
    plain = read_json(run_command("agreement", LONG, "--json"))
    declared = read_json(run_command("agreement", LONG, "--json", "--scale", "0,1,2"))
    ordered = read_json(run_command("agreement", two, "--json", "--ordered"))
    assert (plain["gwet_ac1"]["value"], declared["gwet_ac1"]["value"]) == pytest.approx(
        (1 / 3, 5 / 9)
    )
    assert not {"alpha_ordinal", "alpha_interval", "cohen_kappa"} & plain.keys()
    assert {"alpha_ordinal", "alpha_interval"} < ordered.keys()
    assert ordered["cohen_kappa"]["value"] == pytest.approx(0.5)


def test_an_undefined_coefficient_is_null_with_a_reason(run_command):
    actual = read_json(run_command("agreement", "item,annotator,answer\n1,a,x\n2,a,y\n", "--json"))
    assert actual["fleiss_kappa"]["value"] is None
    assert "two annotators" in actual["fleiss_kappa"]["reason"]


def test_each_question_is_reported_unless_one_is_chosen(run_command):
    frame = pd.read_csv(io.StringIO(LONG))
    both = pd.concat([frame.assign(question="meaning"), frame.assign(question="other", answer=1)])
    content = both.to_csv(index=False)
    assert list(read_json(run_command("agreement", content, "--json"))) == ["meaning", "other"]
    assert "“meaning, other”" in run_command("agreement", content, "--question", "x").stderr
    actual = read_json(run_command("agreement", content, "--question", "meaning", "--json"))
    assert actual["fleiss_kappa"]["value"] == pytest.approx(KAPPA)


def test_column_with_a_reserved_heading_can_be_ignored(run_command):
    frame = pd.read_csv(io.StringIO(LONG))
    content = frame.assign(Pregunta="¿Es igual " + frame["item"] + "?").to_csv(index=False)
    actual = read_json(run_command("agreement", content, "--ignore", "pregunta", "--json"))
    assert actual["fleiss_kappa"]["value"] == pytest.approx(KAPPA)


def test_an_item_credited_to_two_systems_counts_once(run_command):
    frame = pd.read_csv(io.StringIO(LONG))
    credits = pd.concat([frame.assign(system="A"), frame[:6].assign(system="B")])
    actual = read_json(run_command("agreement", credits.to_csv(index=False), "--json"))[
        "fleiss_kappa"
    ]
    assert (actual["value"], actual["n"]) == pytest.approx((KAPPA, 4))


SCORES = make_scores({"b": 0.4, "a": 0.7, "c": 0.5}, sentences=12, annotators=3)
ANSWERS = SCORES.set_index(["sentence", "annotator", "system"])["score"].rename("answer")
NAMED = ANSWERS.rename(lambda number: f"r{number}", level="annotator")
HEADED = NAMED.unstack(["sentence", "system"])


@pytest.mark.parametrize(
    ("content", "options"),
    [
        (ANSWERS.to_csv(), []),
        (ANSWERS.map({0: "No", 1: "sí"}).to_csv(), []),
        (ANSWERS.map({0: "no", 1: "yes"}).to_csv(), ["--scale", "yes,no"]),
        (ANSWERS.map({0: "worse", 1: "better"}).to_csv(), ["--scale", "worse,better"]),
        (NAMED.unstack("system").to_csv(), ["--layout", "systems"]),
        (NAMED.unstack("annotator").to_csv(), ["--layout", "items"]),
        (
            HEADED.set_axis([f"s{s}:{n}" for s, n in HEADED], axis=1).to_csv(),
            ["--layout", "annotators"],
        ),
    ],
    ids=["numbers", "words", "yes first", "scale", "systems", "items", "annotators"],
)
def test_compare_gives_the_paired_t_test_in_every_layout(run_command, content, options):
    pairs = read_json(run_command("compare", content, "--json", *options))["pairs"]
    means = SCORES.pivot_table("score", "sentence", "system")
    assert [(pair["a"], pair["b"]) for pair in pairs] == [("a", "b"), ("a", "c"), ("b", "c")]
    for pair in pairs:
        a, b = means[pair["a"]], means[pair["b"]]
        assert pair["diff"] == pytest.approx(a.mean() - b.mean())
        assert pair["sentence_p"] == pytest.approx(stats.ttest_rel(a, b).pvalue)
        assert pair["sentence_p"] <= min(pair["holm_p"], pair["twoway_p"])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (LONG, "which system"),
        (ANSWERS.to_csv() + "99,0,a,maybe\n", "row 110: “maybe” is neither yes, no nor a number"),
        (ANSWERS.to_csv() + "99,0,a,yes\n99,0,b,4\n", "row 111: “4” stands among answers of yes"),
        (ANSWERS.to_csv() + "0,0,a,7\n", "add a column “target”"),
        (ANSWERS[::3].to_csv(), "only one system"),
    ],
    ids=range(5),
)
def test_compare_rejects_unscorable_answers(run_command, content, message):
    result = run_command("compare", content)
    assert result.exit_code == 1
    assert message in result.stderr


def test_compare_states_the_scope_of_its_verdicts(run_command):
    assert "judged by these annotators" in run_command("compare", ANSWERS.to_csv()).stdout
    assert "and new annotators" in run_command("compare", ANSWERS.to_csv(), "--crowd").stdout


CELLS = st.sampled_from(["", "1", "0", "yes", "NA", "item", "a:b", "system", "Total", "1e99", '"'])
HEADERS = st.sampled_from(
    ["", "item,annotator,answer", "sentence,annotator,system,answer", "id,A,B"]
)


@given(
    HEADERS,
    st.lists(st.lists(CELLS, max_size=4), max_size=6),
    st.sampled_from(["long", "annotators", "items", "systems", "counts"]),
    st.sampled_from([files.prepare_judgements, files.prepare_scores]),
)
@settings(max_examples=300)
def test_any_table_is_parsed_or_rejected_with_its_filename(header, rows, layout, prepare):
    content = "\n".join([header, *map(",".join, rows)]).encode()
    options = files.ReadingOptions(layout)
    try:
        actual = prepare(files.read_judgements(content, "any.csv", options), options)
    except InputError as error:
        assert "any.csv" in str(error)
    else:
        frame = actual[0] if isinstance(actual, tuple) else actual
        assert len(frame)
        assert frame.drop(columns=["annotator"] * (layout == "counts")).notna().all(axis=None)


def test_agreement_starts_without_the_heavy_libraries(tmp_path):
    (path := tmp_path / "answers.csv").write_text(LONG, encoding="utf-8")
    script = (
        "import sys; from lexeval.cli import main; main(sys.argv[1:], standalone_mode=False); "
        "print({'spacy', 'torch', 'django', 'matplotlib', 'scipy.stats'} & set(sys.modules))"
    )
    command = [sys.executable, "-c", script, "agreement", str(path), "--json"]
    assert subprocess.check_output(command, text=True).endswith("set()\n")
