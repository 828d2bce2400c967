import json

import pytest
from click.testing import CliRunner

from lexeval.cli import main

TSAR = """\
Vive en la urbe.\turbe\tciudad\tvilla
Compró un zzq.\tzzq\tcosa
Vive en la urbe.\tVive\treside
"""


@pytest.fixture
def run_command(tmp_path):
    def run(command, name, content, *arguments):
        (tmp_path / name).write_bytes(content.encode())
        line = [command, str(tmp_path / name), "--language", "es", *arguments]
        return CliRunner().invoke(main, line, catch_exceptions=False)

    return run


def test_running_text_is_preserved_outside_substitutions(run_command):
    text = "\ufeff# La urbe\r\n\r\n  Vive en la {}.   Es feliz.\r\n\r\nEs todo"
    result = run_command("simplify", "a.txt", text.format("urbe"), "--system", "frequency")
    assert result.stdout_bytes == text.format("ciudad").encode()


def test_error_messages_name_standard_input():
    result = CliRunner().invoke(main, ["simplify", "-", "--language", "es"], input="")
    assert "Standard input has no sentences" in result.stderr


def test_tsar_has_a_line_for_every_target_in_the_files_order(run_command):
    result = run_command("simplify", "a.tsv", TSAR, "--system", "frequency", "--format", "tsar")
    rows = [line.split("\t") for line in result.stdout.splitlines()]
    assert [row[1] for row in rows] == ["urbe", "zzq", "Vive"]
    assert rows[0][:3] == ["Vive en la urbe.", "urbe", "ciudad"]
    assert len(rows[1]) == 2 < len(rows[2]) <= 12


def test_json_lines_hold_traces_and_notes_go_to_standard_error(run_command, tmp_path):
    options = ["--system", "lexsis", "--option", "wsd=global", "--format", "jsonl"]
    result = run_command(
        "simplify", "a.tsv", TSAR, *options, "--provenance", str(tmp_path / "p.json")
    )
    records = [json.loads(line) for line in result.stdout.splitlines()]
    assert records[1]["trace"]["unchanged"] == "no entry"
    assert "coincides with local" in result.stderr
    assert "Stand-in for FreeLing" in result.stderr
    assert json.loads((tmp_path / "p.json").read_text("utf-8"))["options"]["wsd"] == "global"


def test_rank_only_orders_the_gold(run_command):
    options = ["--system", "frequency", "--format", "tsar", "--rank-only"]
    first = run_command("simplify", "a.tsv", TSAR, *options).stdout.splitlines()[0]
    assert first.split("\t")[2:] == ["ciudad", "villa"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--system", "lexsis", "--option", "wsd"], "KEY=VALUE"),
        (["--system", "lexsis", "--option", "min_gain=much"], "'min_gain' is 'much'"),
        (["--system", "frequency", "--rank-only"], "no gold candidates"),
    ],
)
def test_invalid_input_exits_with_an_actionable_message(run_command, arguments, message):
    result = run_command("simplify", "a.txt", "Vive en la urbe.", *arguments)
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr


def test_coverage_prints_the_papers_table(run_command):
    lines = run_command("coverage", "a.tsv", TSAR).stdout.splitlines()
    assert lines[0].split() == ["%", "k", "=", "10", "k", "=", "5", "k", "=", "2", "No", "k"]
    assert lines[1].startswith("Complex words")
    assert lines[1].endswith("100.00")


def test_weights_are_fitted_to_lemmas_and_printed_as_options(run_command):
    result = run_command("weights", "a.csv", "Compleja;Sencilla\nurbes;ciudades\n")
    length, frequency = (float(word.partition("=")[2]) for word in result.stdout.split()[1::2])
    assert length == 1.414
    assert frequency > 1


def test_systems_lists_options_with_their_defaults():
    output = CliRunner().invoke(main, ["systems", "--language", "es"]).output
    assert "--option wsd=local  (local | global | none)" in output
    assert "bigram (en)" not in output


def test_html_is_simplified_as_its_text(run_command):
    html = "<p>Vive en la <b>urbe</b>.</p>"
    result = run_command("simplify", "a.html", html, "--system", "frequency")
    assert result.stdout == "Vive en la ciudad.\n"
