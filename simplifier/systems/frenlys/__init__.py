"""FrenLyS (Rolin et al. 2021): any of its generators, then a selector, then a ranker."""

from importlib.util import find_spec
from types import ModuleType
from typing import TYPE_CHECKING, Literal

from pydantic import Field

from simplifier.errors import InputError
from simplifier.lang import LANGUAGES, get_language, list_codes_with
from simplifier.lexicons.lexique import Lexique
from simplifier.lexicons.resyf import Resyf
from simplifier.models.neural import ModelName, explain_missing_extra, load_masked_model
from simplifier.resource_specs import Build
from simplifier.resources import Resources
from simplifier.stages import Stage, Stages
from simplifier.stages.identify import rare_words
from simplifier.stages.rank import Simplicity, by_measures, require_gain, skip_explicit_targets
from simplifier.systems.frenlys import generators, selectors
from simplifier.systems.frenlys.pairwise import PairwiseRanker, checksum_weights
from simplifier.systems.spec import MaxFrequency, Options, SystemSpec

if TYPE_CHECKING:
    from simplifier.models.subword_vectors import SubwordVectors

CAMEMBERT = "almanach/camembert-base"
SVM_LANGUAGES = list_codes_with("lexique")  # The ranker's features come from Lexique.
MISSING_GENSIM = (
    "fastText vectors need Gensim, which does not support Python 3.14 yet. "
    "Install LexEval with Python 3.11, 3.12 or 3.13 to use them."
)


class FrenlysOptions(Options):
    generator: Literal["resyf", "fasttext", "mlm", "mlm+resyf", "mlm+fasttext", "union"] = Field(
        "resyf", description="Where candidates come from. + keeps what both give; union, all."
    )
    selector: Literal["pos", "word", "sentence", "none"] = Field(
        "pos", description="Keep the same part of speech, or what is near the word or the sentence."
    )
    ranker: Literal["frequency", "senses", "svm", "none"] = Field(
        "frequency", description="What puts the simplest first. svm is for French only."
    )
    per_sense: int = Field(3, ge=1, le=50, description="Simplest synonyms taken from each sense.")
    neighbours: int = Field(10, ge=1, le=200, description="Nearest words taken from fastText.")
    predictions: int = Field(10, ge=1, le=200, description="Words taken from the masked model.")
    overlap_predictions: int = Field(
        500, ge=1, le=5000, description="Masked model's words searched in mlm+resyf, mlm+fasttext."
    )
    word_threshold: float = Field(0.5, ge=-1, le=1, description="Cosine for the word selector.")
    sentence_threshold: float = Field(
        0.35, ge=-1, le=1, description="Cosine for the sentence selector."
    )
    masked_model: ModelName | None = Field(
        None, description="A hub name. By default CamemBERT, RoBERTa or XLM-R, by language."
    )
    max_frequency: MaxFrequency = 0.001


def build(options: FrenlysOptions, resources: Resources) -> Stages:
    """Build the generators, selector and ranker that `options` name, from `resources`."""
    proposers = _choose_proposers(options, resources)
    return Stages(
        identify=rare_words(resources.web.lemma, options.max_frequency / 100),
        generate=[generators.from_proposals(proposer) for proposer in proposers],
        select=_choose_selector(options, resources),
        rank=_choose_ranker(options, resources),
    )


def _choose_proposers(options: FrenlysOptions, resources: Resources) -> list[generators.Proposer]:
    language = get_language(resources.language)
    is_union = options.generator == "union"
    parts = ["resyf", "fasttext", "mlm"] if is_union else options.generator.split("+")
    is_overlap = "+" in options.generator
    factories = {
        "resyf": lambda: _propose_synonyms(options.per_sense, resources),
        "fasttext": lambda: generators.propose_neighbours(
            _load_vectors(resources), options.neighbours
        ),
        "mlm": lambda: _propose_predictions(
            options.masked_model or language.frenlys_masked_model or language.masked_model,
            options.overlap_predictions if is_overlap else options.predictions,
            resources,
        ),
    }
    proposers = [factories[part]() for part in parts]
    return [generators.intersect_generators(*proposers)] if is_overlap else proposers


def _propose_synonyms(count: int, resources: Resources) -> generators.Proposer:
    has_svm = resources.language in SVM_LANGUAGES
    if resources.is_added("resyf"):
        return generators.propose_simplest([resources.load("resyf", Resyf)], count)
    order = "our SVM ranker" if has_svm else "web frequency"
    resources.add_stand_in("ReSyf", f"the thesaurus and WordNet, ordered by {order}")
    simplicity = _load_svm(resources) if has_svm else resources.web.lemma
    return generators.propose_simplest([resources.thesaurus, resources.wordnet], count, simplicity)


def _propose_predictions(name: str, count: int, resources: Resources) -> generators.Proposer:
    model = load_masked_model(name)
    resources.record("masked model", model.files.name, model.files.version, model.files.checksum)
    if name != CAMEMBERT:
        resources.add_stand_in("CamemBERT", name)
    return generators.propose_predictions(model, resources.language, count)


def _choose_selector(options: FrenlysOptions, resources: Resources) -> list[Stage]:
    match options.selector:
        case "pos":
            if (dictionary := get_language(resources.language).inflection_source) != "Delaf":
                resources.add_stand_in("Delaf", f"{dictionary}'s dictionary")
            return [selectors.by_part_of_speech(resources.language)]
        case "word":
            return [selectors.by_word(_load_vectors(resources), options.word_threshold)]
        case "sentence":
            return [selectors.by_sentence(_load_vectors(resources), options.sentence_threshold)]
    return []


def _choose_ranker(options: FrenlysOptions, resources: Resources) -> list[Stage]:
    if options.ranker == "none":
        return []
    measures: dict[str, Simplicity] = {}
    if options.ranker == "senses":
        measures["senses"] = resources.wordnet.count_senses
    name = "svm" if options.ranker == "svm" else "frequency"
    measures[name] = _load_svm(resources) if name == "svm" else _load_frequency(resources)
    # In running text, only a simpler word may replace the target.
    return [by_measures(measures), skip_explicit_targets(require_gain(name, 0))]


def _load_frequency(resources: Resources) -> Simplicity:
    if resources.language in SVM_LANGUAGES:
        return resources.load("lexique", Lexique).frequency
    resources.add_stand_in("Lexique3 subtitle frequencies", "wordfreq")
    return resources.web.lemma


def _load_svm(resources: Resources) -> Simplicity:
    resources.record("svm", "LexEval's pairwise ranker", "fitted on Manulex", checksum_weights())
    return PairwiseRanker(resources.load("lexique", Lexique), resources.wordnet).score


def _load_vectors(resources: Resources) -> "SubwordVectors":
    from simplifier.models.subword_vectors import SubwordVectors

    if not resources.is_added("fasttext"):
        used = "subword vectors trained on the installed corpus"
        resources.add_stand_in("published fastText vectors", used)
    return resources.load("fasttext", SubwordVectors)


def _explain_unavailable(options: FrenlysOptions, language: str) -> str | None:
    if options.ranker == "svm" and language not in SVM_LANGUAGES:
        supported = ", ".join(LANGUAGES[code] for code in SVM_LANGUAGES)
        return f"The svm ranker knows only {supported}. For {LANGUAGES[language]}, choose another."
    needs_vectors = "fasttext" in options.generator or options.generator == "union"
    if (needs_vectors or options.selector in ("word", "sentence")) and not find_spec("gensim"):
        return MISSING_GENSIM
    needs_model = "mlm" in options.generator or options.generator == "union"
    return explain_missing_extra() if needs_model else None


def _import_vectors() -> ModuleType:
    """Import lazily: every command reads the catalogue, and Gensim is slow to import or absent."""
    if not find_spec("gensim"):
        raise InputError(MISSING_GENSIM)
    from simplifier.models import subword_vectors

    return subword_vectors


def prepare_vectors(build: Build) -> None:
    """Train subword vectors on the installed corpus, into `build.directory`."""
    _import_vectors().train_vectors(build)


def prepare_added_vectors(build: Build) -> None:
    """Convert the fastText file `build.source`, into `build.directory`."""
    _import_vectors().convert_vectors(build)


SYSTEM = SystemSpec(
    name="frenlys",
    summary="FrenLyS (Rolin et al. 2021): graded synonyms, vectors or a masked model.",
    languages=tuple(dict.fromkeys(SVM_LANGUAGES + list_codes_with("thesaurus", "fasttext"))),
    options=FrenlysOptions,
    build=build,
    variants={
        "FrenLyS SVM": {"ranker": "svm"},
        "FrenLyS senses": {"ranker": "senses"},
        "FrenLyS fastText": {"generator": "fasttext"},
        "FrenLyS masked model": {"generator": "mlm"},
        "FrenLyS masked model + ReSyf": {"generator": "mlm+resyf"},
        "FrenLyS masked model + fastText": {"generator": "mlm+fasttext"},
        "FrenLyS union, part of speech": {"generator": "union"},
        "FrenLyS union, word": {"generator": "union", "selector": "word"},
        "FrenLyS union, sentence": {"generator": "union", "selector": "sentence"},
    },
    unavailable=_explain_unavailable,
)
