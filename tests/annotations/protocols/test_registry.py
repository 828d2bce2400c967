"""The contract that every registered protocol meets, and that nothing else names one."""

import ast
import re
from pathlib import Path

import pytest

import annotations
from annotations.bundles.exporter import export_bundle
from annotations.bundles.importer import import_bundle
from annotations.gold.files import format_gold
from annotations.power.designs import build_design
from annotations.protocols import PROTOCOLS
from annotations.questionnaires.simulation import simulate_study
from annotations.reports.report import Report
from annotations.studies.models import Item
from annotations.studies.settings import StudySettings
from annotations.studies.study_file import create_from_file
from annotations.studies.wording import build_wording
from annotations.studies.wording_validation import validate_wording
from simplifier.errors import InputError
from simplifier.lang import LANGUAGES
from tests.annotations.protocols.factories import write_study_file
from tests.annotations.reports.factories import build_report

ROOT = Path(annotations.__file__).parents[1]
# The sentence, its target, and the candidates of two systems.
ROWS = [
    ("El alcalde de la urbe dimitió.", "urbe", "ciudad\tcapital", "villa\tciudad"),
    ("Vendió la vivienda de su tía.", "vivienda", "casa\tfinca", "casa\tmorada"),
    ("El galeno de la clínica llegó.", "galeno", "médico\tdoctor", "doctor\tsabio"),
    ("La contienda de los vecinos acabó.", "contienda", "pelea\tguerra", "tienda\tlucha"),
]


@pytest.mark.usefixtures("stub_figures")
@pytest.mark.parametrize("name", PROTOCOLS)
def test_a_protocol_works_from_study_file_to_bundle_import(
    name, researcher, stranger, signed_in, tmp_path
):
    study = create_from_file(write_study_file(tmp_path, name, ROWS, "es"), researcher, launch=True)
    protocol = study.protocol
    assert study.items.filter(kind=Item.Kind.CHECK).exists() == bool(protocol.check_builders)
    assert build_design(study).systems == 2 + protocol.scores_original

    simulate_study(study)
    for page in ("", "items/", "preview/", "monitor/", "gold/", "power/", "report/"):
        assert signed_in.get(f"/studies/{study.pk}/{page}").status_code == 200, page
    if protocol.yields_gold or protocol.complexity_question:
        assert list(format_gold(study, "jsonl"))
    else:
        with pytest.raises(InputError, match="give gold"):
            format_gold(study, "jsonl")

    export_bundle(study, tmp_path / "bundle")
    report = Report.model_validate_json((tmp_path / "bundle" / "report.json").read_bytes())
    primary = protocol.list_outcomes()[0]
    assert primary.per_target or protocol.ranks_original
    assert not report.results["partial"]
    assert report.results["systems"]["first"][primary.key]["value"] is not None
    assert protocol.task_description in report.sections[-1].paragraphs[0]
    assert build_report(import_bundle(tmp_path / "bundle", stranger)) == report


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", PROTOCOLS)
def test_a_protocol_has_valid_wording_in_each_language(name, language):
    settings = StudySettings(name="a", protocol=name, practice=True, comprehension=True)
    wording = build_wording(settings, language)
    validate_wording(wording, settings)
    assert wording.questions and wording.practice and wording.comprehension


def find_name_comparisons(source):
    """The lines that compare with a protocol's name, or that hold a table keyed by such names."""

    def count_names(nodes):
        return sum(isinstance(node, ast.Constant) and node.value in PROTOCOLS for node in nodes)

    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Compare) and count_names(ast.walk(node)):
            # "ranking" is also a question type.
            if not ast.unparse(node.left).endswith((".type", ".kind")):
                yield node.lineno
        elif isinstance(node, ast.Dict) and count_names(node.keys) > 1:
            yield node.lineno


def test_no_python_module_outside_the_package_compares_a_protocol_name():
    sample = 'a = study.protocol in ("pairs",)\nb = {"pairs": 1, "ranking": 2}'
    assert list(find_name_comparisons(sample)) == [1, 2]
    comparisons = [
        f"{path.relative_to(ROOT)}:{line}"
        for package in ("annotations", "lexeval")
        for path in (ROOT / package).rglob("*.py")
        if not {"protocols", "migrations"} & set(path.relative_to(ROOT).parts)
        for line in find_name_comparisons(path.read_text("utf-8"))
    ]
    assert comparisons == []


def test_no_template_or_stylesheet_compares_a_protocol_name():
    pattern = re.compile(rf"""(==|!=| in |value=) ?["']({"|".join(PROTOCOLS)})["']""")
    assert pattern.search('{% if protocol == "pairs" %}')
    paths = [*(ROOT / "templates").rglob("*.html"), *(ROOT / "static").rglob("*.css")]
    assert [path.name for path in paths if pattern.search(path.read_text("utf-8"))] == []
