"""The contract of every registered language, and the generic language of other tags."""

import ast
import re
from pathlib import Path
from pkgutil import resolve_name

import pytest
import wordfreq

from annotations.studies.settings import StudySettings
from annotations.studies.wording import build_wording, read_phrases
from simplifier import Sentence, Target, list_systems, load_system
from simplifier.analysis import analyse
from simplifier.errors import InputError
from simplifier.io import read_dataset, split_sentences
from simplifier.lang import LANGUAGES, find_language_code, get_language, list_languages
from simplifier.lang.base import Language
from simplifier.languages import load_grammar
from simplifier.resource_specs import LazyCallable
from simplifier.substitution import Replacement, substitute
from simplifier.systems import DEFAULT_SYSTEM

ROOT = Path(__file__).resolve().parents[3]
NAMES = {*LANGUAGES, *LANGUAGES.values()}


def read_demo(language):
    path = language.demo_file
    records = read_dataset(path.read_bytes(), path.name, language.code).sentences
    return [Sentence(r.text, tuple(Target(t.start, t.end) for t in r.targets)) for r in records]


@pytest.mark.parametrize("language", list_languages(), ids=LANGUAGES)
class TestContract:
    def test_its_names_resolve_to_it(self, language):
        assert get_language(language.code.upper()) is language
        names = (language.code, language.name.upper(), *language.aliases)
        assert {find_language_code(name) for name in names} == {language.code}

    def test_its_resource_entries_are_complete(self, language):
        kinds = [resource.kind for resource in language.resources]
        assert len(set(kinds)) == len(kinds)
        assert {"tagger", "thesaurus", "wordnet", "corpus", "frequencies"} <= set(kinds)
        assert language.code in wordfreq.available_languages()
        for resource in language.resources:
            assert resource.language == language.code
            assert resource.licence
            assert set(resource.needs) <= set(kinds)
            functions = [each for each in (resource.prepare, resource.prepare_added) if each]
            assert functions
            for function in functions:
                assert isinstance(function, LazyCallable)
                assert callable(resolve_name(function.path))

    def test_it_has_the_word_lists_prompt_and_models_of_the_systems(self, language):
        assert language.disjunction in language.conjunctions
        assert language.negating_prefixes and language.quantities and language.inflection_source
        assert "{sentence}" in language.chat_prompt and "{target}" in language.chat_prompt
        assert "/" in language.masked_model and "/" in language.sentence_encoder

    @pytest.mark.parametrize("protocol", ["pairs", "ranking"])
    def test_annotator_pages_are_translated(self, language, protocol):
        assert build_wording(StudySettings(name="a", protocol=protocol), language.code).questions
        assert read_phrases(language.code)["page"]

    def test_its_demo_text_splits_into_its_sentences(self, language):
        texts = [sentence.text for sentence in read_demo(language)]
        joined = " ".join(texts)
        assert [joined[a:b] for a, b in split_sentences(joined, language.code)] == texts

    def test_its_grammar_inflects_a_lemma_back_to_the_original_form(self, language):
        grammar, matches = load_grammar(language.code), []
        for sentence in analyse(language.code, [each.text for each in read_demo(language)]):
            for index, token in enumerate(sentence.tokens):
                if token.pos in ("NOUN", "VERB", "ADJ") and token.lemma != token.text.lower():
                    slot = grammar.read_slot(sentence.tokens, index, index)
                    matches.append(grammar.inflect(token.lemma, slot) == token.text)
        assert len(matches) >= 20
        assert sum(matches) / len(matches) >= 0.9

    def test_the_default_system_simplifies_most_of_its_demo(self, language):
        assert list_systems(language.code)[0].name == DEFAULT_SYSTEM
        results = load_system(DEFAULT_SYSTEM, language.code).run(read_demo(language))
        assert not any(result.error for result in results)
        assert sum(result.text != result.sentence.text for result in results) > len(results) / 2


@pytest.mark.parametrize(
    ("tag", "code", "name"),
    [
        ("de", "de", "German"),
        ("zh-hant", "zh-Hant", "Chinese (Traditional)"),
        ("gl", "gl", "Galician"),
    ],
)
def test_another_tag_gives_a_generic_language_without_systems(tag, code, name):
    assert get_language(tag) == Language(code, name)
    assert list_systems(tag) == []


@pytest.mark.parametrize("tag", ["", "spanish", "../es", "zz-top!"])
def test_get_language_rejects_an_invalid_tag(tag):
    with pytest.raises(InputError, match="BCP 47"):
        get_language(tag)


@pytest.mark.parametrize(
    ("text", "target", "word", "expected"),
    [
        ("pais e infantes", "infantes", "filhos", "pais e filhos"),
        ("la demeure", "demeure", "habitation", "la habitation"),
        ("a huge dog", "huge", "enormous", "a enormous dog"),
        ("Frauen, die Lehrer rufen", "Lehrer", "die Polizei", "Frauen, die Die Polizei rufen"),
    ],
)
def test_a_generic_language_gets_no_grammar_repair(text, target, word, expected):
    start = text.index(target)
    assert substitute(text, [Replacement(start, start + len(target), word)], "gl").text == expected


def find_language_literals(source):
    nodes = ast.walk(ast.parse(source))
    return [n.lineno for n in nodes if isinstance(n, ast.Constant) and n.value in NAMES]


def test_no_python_module_outside_lang_names_a_language():
    assert find_language_literals('if language in ("es", "French"): pass') == [1, 1]
    violations = [
        f"{path.relative_to(ROOT)}:{line}"
        for package in ("simplifier", "annotations", "lexeval")
        for path in (ROOT / package).rglob("*.py")
        if not path.is_relative_to(ROOT / "simplifier/lang") and path.parent.name != "migrations"
        for line in find_language_literals(path.read_text("utf-8"))
    ]
    assert violations == []


def test_no_template_script_or_benchmark_compares_a_language():
    """A page may declare its own `lang`, and a benchmark the language of its data."""
    name = rf"""["']({"|".join(NAMES)})["']"""
    comparison = re.compile(rf"([=!]=|\bin|\bcase)\s*[(\[{{]?{name}|{name}\s*([=!]=|in\b)")
    assert comparison.search('{% if study.language == "es" %}')
    patterns = ("templates/**/*.html", "static/**/*.js", "benchmarks/*.py")
    paths = [path for pattern in patterns for path in ROOT.glob(pattern)]
    assert [path for path in paths if comparison.search(path.read_text("utf-8"))] == []
