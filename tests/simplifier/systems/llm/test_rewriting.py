"""`llm` with `unit=sentence`, against a local server with scripted replies."""

import pytest
from click.testing import CliRunner

from annotations.datasets.storage import import_dataset
from annotations.runs.launching import launch_batch
from annotations.runs.progress import finish_here
from annotations.runs.specs import RunSpec
from lexeval.commands.simplify import command
from simplifier import InputError, load_system
from simplifier.records import Sentence
from simplifier.systems.llm.rewriting import parse_rewrite
from tests.simplifier.systems.llm import test_llm

server = test_llm.server
OPTIONS = {"unit": "sentence"}
PARAGRAPH = "The council procured {language} buses. They were exorbitant."


@pytest.mark.parametrize(
    ("reply", "source", "expected"),
    [
        ('"It is hard."', "It is onerous.", "It is hard."),
        ('"It is hard."', '"It is onerous."', '"It is hard."'),
        ('"Go," he said. "Now."', "He urged haste.", '"Go," he said. "Now."'),
        ("```text\nOne.\n\nTwo.\n```", "One and two.", "One. Two."),
        ("One.\nTwo.", "First.\nSecond.", "One.\nTwo."),
    ],
)
def test_parse_rewrite_removes_only_wrapping(reply, source, expected):
    assert parse_rewrite(reply, source) == expected


def test_a_truncated_rewrite_fails(server):
    server.reply, server.finish_reason = "The council bought buses, and", "length"
    [result] = load_system("llm", "en", OPTIONS).run([Sentence(PARAGRAPH)])
    assert "used up its tokens" in result.error and result.text == PARAGRAPH


def test_the_command_rewrites_one_paragraph_a_line(server):
    server.reply = "<think>Hm.</think>It bought buses.\nThey cost a lot."
    arguments = "- --language en --system llm --option unit=sentence --sentence-per-line"
    result = CliRunner().invoke(command, arguments, input=PARAGRAPH, catch_exceptions=False)
    assert result.stdout == "It bought buses. They cost a lot.\n"
    [(_, _, prompt, _)] = server.requests
    assert "simpler English" in prompt and prompt.endswith(PARAGRAPH)


def test_a_batch_stores_whole_sentences_and_failures(server, researcher):
    rows = b"It is onerous.\tonerous\thard\nIt is hard.\thard\ttough\nIt is taboo.\ttaboo\tbad\n"
    dataset = import_dataset(researcher, "Rules", "en", rows, "rules.tsv")
    server.reply = "It is hard."
    server.get_status = lambda prompt: (400 if "taboo" in prompt else 200, {})
    finish_here(launch_batch(dataset, [RunSpec(system="llm", options=OPTIONS)]))
    outputs = [(o.target, o.text, bool(o.error)) for o in dataset.runs.get().outputs.all()]
    assert outputs == [(None, "It is hard.", False), (None, "", False), (None, "", True)]
    with pytest.raises(InputError, match="cannot be rank-only"):
        launch_batch(dataset, [RunSpec(system="llm", options=OPTIONS, rank_only=True)])
