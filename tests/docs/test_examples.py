"""Runs the examples in README.md and docs/. Their input files are in `input_files.py`."""

import ast
import re
import shlex
import subprocess
import tomllib
from importlib import import_module

import click
import pytest
from click.testing import CliRunner

from annotations.studies.models import Study
from annotations.studies.study_file import read_study_file
from annotations.studies.wording import build_wording
from annotations.studies.wording_validation import validate_wording
from lexeval.cli import COMMANDS, main
from simplifier import Sentence
from simplifier.io import read_dataset
from tests.annotations.questionnaires.factories import answer_study, build_passing_answers
from tests.annotations.studies.factories import make_study
from tests.docs.examples import ROOT, SHELL_LANGUAGES, list_commands, list_examples
from tests.docs.input_files import SPANISH_TEXT, write_input_files

# Commands that are only parsed: they run until stopped, change the shared resource directory,
# need a separate installation, or need a neural model or an endpoint.
PARSED_ONLY = re.compile(
    r"^(serve|demo|worker|fit|restore|resources (install|add|remove))\b"
    r"|--system (contextual|frenlys|llm)\b"
)
# The protocol of each study that an example names.
STUDY_PROTOCOLS = {"news-es": "pairs", "validated": "validation"}
# A comment that consists of a string literal states the statement's value.
EXPECTED_VALUE = re.compile(r"""  # ('[^']*'|"[^"]*")$""")
SHELL_EXAMPLES = list_examples(*SHELL_LANGUAGES)


def parametrize_examples(examples):
    assert examples
    return pytest.mark.parametrize("example", examples, ids=lambda example: example.location)


def list_runnable_commands(example):
    return [argv for argv in list_commands(example) if not PARSED_ONLY.search(shlex.join(argv))]


def test_every_block_is_in_a_language_that_is_tested():
    languages = {example.language for example in list_examples()}
    assert languages <= {"yaml", "json", "python", "toml", *SHELL_LANGUAGES}


@parametrize_examples(list_examples("yaml"))
def test_a_yaml_example_is_a_valid_study_file(example):
    name = "" if re.search("^name:", example.code, re.MULTILINE) else "name: example\n"
    study_file = read_study_file((example.code + name).encode(), example.location)
    validate_wording(build_wording(study_file, study_file.language or "en"), study_file)


@parametrize_examples(list_examples("json"))
def test_a_json_example_is_a_valid_dataset(example):
    dataset = read_dataset(example.code.encode(), "example.jsonl")
    assert len(dataset.sentences) == len(example.code.splitlines())


@parametrize_examples(list_examples("toml"))
def test_a_toml_example_uses_the_entry_point_group_of_the_sample_plugin(example):
    [sample_path] = (ROOT / "tests").rglob("sample_plugin/pyproject.toml")
    expected = tomllib.loads(sample_path.read_text())["project"]["entry-points"]
    assert tomllib.loads(example.code)["project"]["entry-points"].keys() == expected.keys()


@pytest.mark.usefixtures("working_directory")
@parametrize_examples(list_examples("python"))
def test_a_python_example_runs_and_gives_the_values_in_its_comments(example, researcher, tmp_path):
    if "judgements.csv" in example.code:
        arguments = ["study", "judgements", "news-es"]
        create_named_studies(researcher, arguments)
        (tmp_path / "judgements.csv").write_bytes(CliRunner().invoke(main, arguments).stdout_bytes)
    sample = [Sentence(SPANISH_TEXT.strip(), document="news")]
    namespace = {"text": SPANISH_TEXT, "sample": sample, "texts": {"news": [sample[0].text]}}
    lines = example.code.splitlines()
    for statement in ast.parse(example.code).body:
        exec(ast.unparse(statement), namespace)
        if expected := EXPECTED_VALUE.search(lines[statement.end_lineno - 1]):
            assert eval(ast.unparse(statement.value), namespace) == ast.literal_eval(expected[1])


@parametrize_examples(list_examples("sh"))
def test_a_shell_example_has_valid_syntax(example):
    result = subprocess.run(["bash", "-n"], input=example.code, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


@parametrize_examples([example for example in SHELL_EXAMPLES if list_commands(example)])
def test_each_command_and_option_exists(example):
    for arguments in list_commands(example):
        command = main
        while isinstance(command, click.Group) and arguments and arguments[0][0] != "-":
            name, *arguments = arguments
            command = command.get_command(click.Context(command), name)
            assert command, f"There is no command '{name}'."
        context = click.Context(command)
        _, extra_arguments, _ = command.make_parser(context).parse_args(arguments)
        assert not extra_arguments


@pytest.fixture
def working_directory(tmp_path, monkeypatch):
    """Commands run in this process, on the test database and beside the input files."""
    write_input_files(tmp_path)
    monkeypatch.chdir(tmp_path)
    for name in COMMANDS:
        module = import_module(f"lexeval.commands.{name}")
        monkeypatch.setattr(module, "start_django", lambda: None, raising=False)


def create_named_studies(researcher, arguments):
    for name in STUDY_PROTOCOLS.keys() & arguments:
        if not Study.objects.filter(name=name).exists():
            study = make_study(researcher, STUDY_PROTOCOLS[name], 2, name=name)
            answer_study(study, lambda task, _, study=study: build_passing_answers(study, task))


@pytest.mark.django_db(transaction=True)
@pytest.mark.usefixtures("working_directory", "stub_figures")
@parametrize_examples([example for example in SHELL_EXAMPLES if list_runnable_commands(example)])
def test_the_commands_of_an_example_succeed(example, researcher):
    for arguments in list_runnable_commands(example):
        create_named_studies(researcher, arguments)
        if arguments[:2] == ["study", "import"]:  # The example imports on another installation.
            Study.objects.update(name="exported")
        if arguments[:2] == ["researcher", "token"]:
            CliRunner().invoke(main, ["researcher", "add", arguments[2]])
        result = CliRunner().invoke(main, arguments, catch_exceptions=False)
        assert result.exit_code == 0, f"lexeval {shlex.join(arguments)}\n{result.output}"
