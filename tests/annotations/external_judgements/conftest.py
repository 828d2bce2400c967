import json

import pytest
from click.testing import CliRunner

from lexeval.cli import main


@pytest.fixture
def run_command(tmp_path):
    def invoke(command, content, *options):
        path = tmp_path / "answers.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return CliRunner().invoke(main, [command, str(path), *options], catch_exceptions=False)

    return invoke


def read_json(result):
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def read_error(result):
    assert result.exit_code == 1, result.output
    return result.stderr


def format_columns(**columns):
    return [f"--column={role}={heading}" for role, heading in columns.items()]
