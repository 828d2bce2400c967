"""Factories for the catalogue entries that have the same format in every language."""

from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

from simplifier.lang.nltk_data import list_nltk_sources
from simplifier.resource_specs import Apt, Conda, Download, LazyCallable, LocalCopy, Resource

SPACY_VERSION = "3.8.0"
SPACY = "https://github.com/explosion/spacy-models/releases/download"
LIBREOFFICE = "https://raw.githubusercontent.com/LibreOffice/dictionaries/libreoffice-7.5.0.3"
MULTILINGUAL_MASKED_MODEL = "FacebookAI/xlm-roberta-base"
MULTILINGUAL_ENCODER = "sentence-transformers/LaBSE"


def define_tagger(code: str, model: str, licence: str, sha256: str) -> Resource:
    """Return the entry for the spaCy `model`, whose release archive has the checksum `sha256`."""
    release = f"{model}-{SPACY_VERSION}"
    members = (f"*/{model}/{release}/*",)
    sources = (
        LocalCopy(lambda: _find_package(model), (f"*/{release}/*",)),
        Conda(f"spacy-model-{model.lower()}={SPACY_VERSION}", members),
        Download(((f"{SPACY}/{release}/{release}.tar.gz", f"sha256:{sha256}"),), members),
    )
    prepare = LazyCallable("simplifier.models.tagger:prepare_tagger")
    return Resource("tagger", code, f"spaCy {model}", SPACY_VERSION, licence, sources, prepare)


def define_thesaurus(
    code: str, name: str, licence: str, debian: tuple[str, str], path: str, sha256: str
) -> Resource:
    """Return the entry for a MyThes file: `debian`'s (package, file), or LibreOffice's `path`."""
    package, file = debian
    sources = (
        LocalCopy(lambda: [Path("/usr/share/mythes")], (f"*/{file}",)),
        Apt(package, (f"*/{file}",)),
        Download(((f"{LIBREOFFICE}/{path}", f"sha256:{sha256}"),), ("*.dat",)),
    )
    prepare = LazyCallable("simplifier.lexicons.thesaurus:prepare_thesaurus")
    about = ("thesaurus", code, name, "LibreOffice", licence)
    return Resource(*about, sources, prepare, prepare, added_format="a MyThes .dat file")


def define_wordnet(code: str, name: str, version: str, licence: str, path: str) -> Resource:
    """Return the entry for the wordnet at `path` among NLTK's corpora."""
    return Resource(
        "wordnet",
        code,
        name,
        version,
        licence,
        sources=list_nltk_sources("wordnet/data.*", path),
        prepare=LazyCallable("simplifier.lexicons.wordnet:prepare_wordnet"),
        prepare_added=LazyCallable("simplifier.lexicons.wordnet:prepare_added_wordnet"),
        added_format="a FreeLing senses file or an Open Multilingual Wordnet .tab file",
        added_uses_default=True,
    )


def define_corpus(code: str, name: str, licence: str, *paths: str) -> Resource:
    """Return the entry for the text at `paths` among NLTK's corpora."""
    return Resource(
        "corpus",
        code,
        name,
        "NLTK",
        licence,
        sources=list_nltk_sources(*paths),
        prepare=LazyCallable("simplifier.lexicons.corpus_reader:prepare_corpus"),
        prepare_added=LazyCallable("simplifier.lexicons.corpus_reader:prepare_added_corpus"),
        added_format="UTF-8 text, a paragraph a line: a file (also .gz, .bz2, .xz) or a folder",
        needs=("tagger",),
    )


def define_derived_resources(
    code: str, wiktionary_code: str, encoder: str, has_inflection: bool = True
) -> tuple[Resource, ...]:
    """Return the entries that are built from a language's other resources or from users' files.

    `wiktionary_code` is its ISO 639-3 code, `encoder` is its `sentence_encoder`, and
    `has_inflection` is whether it has an "inflection" resource.
    """
    inflection = ("inflection",) if has_inflection else ()
    wiktionary = f"extended_omw/wikt/wn-wikt-{wiktionary_code}.tab"
    return (
        Resource(
            "frequencies",
            code,
            "wordfreq, by lemma",
            metadata.version("wordfreq"),
            licence="CC BY-SA 4.0",
            prepare=LazyCallable("simplifier.lexicons.frequencies:prepare_frequencies"),
            needs=("thesaurus", *inflection),
        ),
        Resource(
            "graph",
            code,
            "Synonym graph, with Open Multilingual Wordnet and Wiktionary",
            version="OMW 1.4",
            licence="each wordnet's own open licence; CC BY-SA 3.0 (Wiktionary)",
            sources=list_nltk_sources("omw-1.4/*/wn-data-*.tab", wiktionary),
            prepare=LazyCallable("simplifier.lexicons.graph_builder:prepare_graph"),
            needs=("thesaurus", "wordnet", *inflection),
            layout=2,
        ),
        Resource(
            "embeddings",
            code,
            "Vectors of common words",
            encoder.partition("/")[2],
            licence="Apache-2.0 (the encoder)",
            prepare=LazyCallable("simplifier.systems.contextual:prepare_embeddings"),
            needs=("graph",),
            default=False,
        ),
        Resource(
            "ngrams",
            code,
            "Google Books n-grams",
            "2012",
            "CC BY 3.0",
            prepare_added=LazyCallable("simplifier.lexicons.google_books:prepare_google_books"),
            added_format="a file or folder of 5-grams, and 1-grams if you like, in the 2012 format",
            default=False,
        ),
        Resource(
            "fasttext",
            code,
            "Subword vectors of the installed corpus",
            "1",
            licence="that of the corpus",
            prepare=LazyCallable("simplifier.systems.frenlys:prepare_vectors"),
            prepare_added=LazyCallable("simplifier.systems.frenlys:prepare_added_vectors"),
            added_format="a fastText .bin or .vec file",
            needs=("corpus",),
            default=False,
        ),
    )


def _find_package(name: str) -> list[Path]:
    spec = find_spec(name)
    return [Path(spec.origin).parent] if spec and spec.origin else []
