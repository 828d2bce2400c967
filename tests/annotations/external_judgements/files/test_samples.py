"""Small invented files in the shapes of published ones, each with a known result."""

from pathlib import Path

import pytest

from tests.annotations.external_judgements.conftest import format_columns, read_error, read_json

SAMPLES = Path(__file__).with_name("samples")
OWN_NAMES = format_columns(
    annotator="WorkerId", sentence="Input.id", system="Input.system", answer="Answer.simplicity"
)


def read_sample(name):
    [path] = SAMPLES.glob(f"{name}.*")
    return path.read_text(encoding="utf-8")


@pytest.fixture
def run_sample(run_command):
    def invoke(name, layout, *options):
        return run_command("agreement", read_sample(name), "--layout", layout, *options)

    return invoke


@pytest.mark.parametrize(
    ("name", "layout", "options", "key", "value", "item_count"),
    [
        ("unread-column", "long", [], "alpha_interval", 0.968, 8),
        ("own-names", "long", OWN_NAMES, "alpha_interval", 0.881, 8),
        ("own-names", "long", ["--question=simplicity"], "alpha_interval", 0.881, 8),
        ("missing-code", "items", ["--missing=-1"], "alpha_interval", 0.964, 7),
        ("count-table", "counts", [], "fleiss_kappa", 0.791, 6),
        ("list-column", "annotators", ["--ignore=list_choice"], "fleiss_kappa", 0.760, 4),
        ("summary-word", "items", [], "fleiss_kappa", 0.431, 7),
        ("slider", "items", [], "alpha_interval", 0.993, 7),
    ],
)
def test_sample_gives_its_coefficient(run_sample, name, layout, options, key, value, item_count):
    actual = read_json(run_sample(name, layout, "--ordered", "--json", *options))[key]
    assert (round(actual["value"], 3), actual["n"]) == (value, item_count)


@pytest.mark.parametrize(
    ("name", "layout", "message"),
    [
        ("missing-code", "items", "use --missing=-1"),
        ("count-table", "items", "Set --layout to counts"),
        ("list-column", "annotators", "--column ignore=list_choice"),
        ("multi-select", "annotators", "“1,2” is not a number"),
    ],
)
def test_ambiguous_sample_is_refused(run_sample, name, layout, message):
    assert message in read_error(run_sample(name, layout, "--ordered"))


def test_unrecognised_system_column_is_refused_with_the_option_that_reads_it(run_command):
    content = read_sample("unread-column").replace("sys_name", "engine")
    error = read_error(run_command("agreement", content))
    assert "1 “sent_id”, 2 “engine”, 3 “rater_id”, 4 “rating”" in error
    assert "--column system=engine" in error
    result = run_command("agreement", content, "--column", "system=engine", "--ordered", "--json")
    assert round(read_json(result)["alpha_interval"]["value"], 3) == 0.968


def test_compare_reads_assigned_columns_and_names_the_rest(run_command):
    result = run_command("compare", read_sample("own-names"), "--json", *OWN_NAMES)
    means = {name: mean["value"] for name, mean in read_json(result)["systems"].items()}
    assert means == {"sysA": 3.875, "sysB": 2.375}
    assert "left out: “Answer.fluency”" in result.stderr


def test_each_repeated_heading_is_a_question(run_sample):
    results = read_json(run_sample("two-questions", "annotators", "--ordered", "--json"))
    kappas = {name: round(each["fleiss_kappa"]["value"], 3) for name, each in results.items()}
    assert kappas == {"Is A simpler?": -0.25, "Is the meaning kept?": -0.154}


def test_multiple_selection_is_one_category(run_sample):
    assert "Kappa for “1, 2”" in run_sample("multi-select", "annotators").stdout


def test_kappa_is_undefined_if_only_an_unpaired_item_varies(run_sample):
    results = read_json(run_sample("lone-variation", "long", "--ordered", "--json"))
    assert results["fleiss_kappa"]["value"] is results["alpha_nominal"]["value"] is None


def test_interval_alpha_leads_for_a_slider(run_sample):
    output = run_sample("slider", "items", "--ordered").stdout
    assert output.splitlines()[2].startswith("Krippendorff’s alpha, interval")
    assert "poor" not in output
