"""The `lexeval.systems` entry point, with a package that pip builds and installs."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from django.urls import reverse

import simplifier
from annotations.datasets.storage import import_dataset
from annotations.runs.progress import finish_here
from simplifier.errors import InputError
from simplifier.systems import check_system, get_system, load_registry

pytestmark = pytest.mark.slow

SENTENCE = "Vendió el automóvil."
EXPECTED = "Vendió el auto."


@pytest.fixture(scope="module")
def site_directory(tmp_path_factory):
    root = tmp_path_factory.mktemp("plugin")
    source = shutil.copytree(Path(__file__).with_name("sample_plugin"), root / "source")
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-index", "--no-build-isolation"]
    subprocess.run([*pip, "--target", root / "site", source], check=True)
    return root / "site"


@pytest.fixture(autouse=True)
def install_plugin(site_directory, monkeypatch):
    monkeypatch.syspath_prepend(site_directory)
    monkeypatch.setenv("PYTHONPATH", str(site_directory), prepend=os.pathsep)
    monkeypatch.setattr("simplifier.resources.catalogue._REGISTERED", {})
    load_registry.cache_clear()
    yield
    load_registry.cache_clear()


def run_command(*arguments):
    command = [sys.executable, "-m", "lexeval", *arguments]
    return subprocess.run(command, capture_output=True, text=True)


def test_the_library_runs_a_plugin_and_records_its_version():
    assert simplifier.simplify(SENTENCE, "es", "shortest") == EXPECTED
    assert simplifier.simplify(SENTENCE, "es", "shortest", min_length=10) == SENTENCE
    record = {"kind": "plug-in", "name": "lexeval-sample", "version": "1.2.3", "checksum": ""}
    assert record in simplifier.load_system("shortest", "es").provenance["resources"]


def test_the_command_line_lists_and_runs_a_plugin(tmp_path):
    listing = run_command("systems").stdout
    assert "shortest (es)" in listing
    assert "Not ready: The plug-in 'missing'" in listing
    assert "Sample word list" in run_command("resources", "list", "es").stdout
    (path := tmp_path / "text.txt").write_text(SENTENCE, "utf-8")
    result = run_command("simplify", path, "--language", "es", "--system", "shortest")
    assert result.stdout.strip() == EXPECTED


def test_the_web_pages_offer_and_run_a_plugin(signed_in, researcher):
    dataset = import_dataset(researcher, "Text", "es", SENTENCE.encode(), "text.txt")
    url = reverse("runs:batch_create", args=[dataset.pk])
    page = signed_in.get(url).content.decode()
    assert "The shortest synonym." in page
    assert "Fix or uninstall lexeval-sample" in page
    form = signed_in.get(url).context["form"]
    hidden = {field.html_name: field.value() for field in form.hidden_fields()}
    signed_in.post(url, {**hidden, "runs": ["shortest"]})
    finish_here(dataset.batches.get())
    assert [output.text for output in dataset.runs.get().outputs.all()] == [EXPECTED]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("missing", "ModuleNotFoundError: No module named 'lexeval_sample.no_such_module'"),
        ("not_a_spec", "neither a SystemSpec nor a module"),
        ("frequency-plugin", "the name 'frequency' is already in use"),
        ("crashing", "KeyError: 'vocabulary'"),
    ],
)
def test_a_broken_plugin_reports_its_package_and_the_cause(name, cause):
    with pytest.raises(InputError, match=rf"lexeval-sample 1\.2\.3.*{cause}"):
        simplifier.load_system(name, "es")


def test_a_plugin_cannot_replace_a_built_in_system():
    assert get_system("frequency").summary.startswith("The baseline")
    assert check_system("frequency", "en")
