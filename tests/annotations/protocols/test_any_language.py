"""Every protocol works on uploaded outputs in a language that has no resources."""

import socket

import pytest

from annotations.bundles.exporter import export_bundle
from annotations.bundles.importer import import_bundle
from annotations.bundles.judgement_table import build_judgement_table
from annotations.datasets.models import Target
from annotations.protocols import PROTOCOLS
from annotations.questionnaires.simulation import simulate_study
from annotations.runs.launching import launch_batch
from annotations.runs.models import Output
from annotations.runs.progress import finish_here
from annotations.runs.specs import RunSpec
from annotations.studies.study_file import create_from_file
from simplifier.resources import Resources
from tests.annotations.protocols.factories import write_study_file

# The sentence, its target, and the substitutes of two systems.
ROWS = {
    "pt-BR": [
        ("Os pais e infantes saíram de casa.", "infantes", "filhos", "meninos"),
        ("Vendeu a residência de sua tia.", "residência", "casa", "lar"),
        ("O galeno de plantão chegou cedo.", "galeno", "médico", "doutor"),
    ],
    "ja": [
        ("私は昨日駅前の店で本を購入した。", "購入", "注文", "用意"),
        ("会議は午後三時から開始する予定だ。", "開始", "スタート", "実施"),
        ("彼は新しい住居を探している。", "住居", "家", "部屋"),
    ],
}


@pytest.fixture(autouse=True)
def _disable_network_and_resources(monkeypatch):
    def fail(*arguments):
        pytest.fail(f"Unexpected use of the network or a resource: {arguments}")

    monkeypatch.setattr(socket.socket, "connect", fail)
    monkeypatch.setattr(Resources, "get_directory", fail)


def create_study(directory, owner, protocol, language):
    return create_from_file(write_study_file(directory, protocol, ROWS[language], language), owner)


@pytest.mark.usefixtures("stub_figures")
@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_a_protocol_needs_no_resources(protocol, researcher, stranger, signed_in, tmp_path):
    study = create_study(tmp_path, researcher, protocol, "ja")
    assert study.wording.language == "en"
    simulate_study(study)
    for page in ("items/", "preview/", "monitor/", "report/", "report/items/"):
        assert signed_in.get(f"/studies/{study.pk}/{page}").status_code == 200, page
    overview = signed_in.get(study.get_absolute_url()).text
    assert "In English, because there is no built-in wording in Japanese" in overview
    assert set(build_judgement_table(study)["original"]) == {row[0] for row in ROWS["ja"]}
    export_bundle(study, tmp_path / "bundle")
    assert "Japanese" in (tmp_path / "bundle" / "methods.txt").read_text("utf-8")
    assert import_bundle(tmp_path / "bundle", stranger).dataset.language == "ja"


def test_portuguese_gets_wording_and_frequencies_but_no_grammar(researcher, signed_in, tmp_path):
    study = create_study(tmp_path, researcher, "pairs", "pt-BR")
    assert study.wording.title == "Compare duas frases"
    finish_here(launch_batch(study.dataset, [RunSpec(system="gold", label="gold")]))
    outputs = Output.objects.filter(run__label__in=["first", "gold"], sentence__position=0)
    assert [output.text for output in outputs] == ["Os pais e filhos saíram de casa."] * 2
    frequencies = dict(Target.objects.values_list("text", "profile__frequency"))
    assert frequencies["residência"] > frequencies["galeno"] > 0
    for page in ("", "runs/", "runs/new/", "leaderboard/"):
        response = signed_in.get(f"/datasets/{study.dataset_id}/{page}")
        assert "Portuguese (Brazil)" in response.text, page
    response = signed_in.get(f"/datasets/{study.dataset_id}/coverage/")
    assert response.status_code == 400
    assert "Upload your own" in response.text
