"""The schemas of datasets and outputs, with headings in English, Spanish and French."""

import re
from collections.abc import Mapping

from simplifier.io.comprehension import COMPREHENSION
from simplifier.io.layouts import is_data_row, propose_dataset_columns, propose_output_columns
from simplifier.io.schema import IGNORE, Role, Schema
from simplifier.text import make_label_key

LEXMTURK_SENTENCE = "English Wikipedia Sentence"
SYNONYMS = {
    role: names.split(", ")
    for role, names in {
        "id": "text id, sentence id, sent id, item id, instance id, original id, source id, uid, "
        "identifier, identificador, identifiant",
        "sentence": "sentences, oración, oraciones, frase, frases, phrase, phrases, context, "
        "contexto, contexte, original, original sentence, frase original, oración original, "
        f"phrase originale, text, texto, texte, complex sentence, orig sent, {LEXMTURK_SENTENCE}",
        "target": "target word, complex word, difficult word, hard word, word, palabra compleja, "
        "palabra objetivo, palabra difícil, objetivo, palabra, mot complexe, mot cible, "
        "mot difficile, cible, mot, token",
        "document": "document id, doc, doc id, documento",
        "start": "start offset, offset, begin, inicio, début",
        "end": "end offset, fin",
        "token_index": "word index, token",
        "votes": "votos, voix",
        "rank": "rango, rang",
        "accepted": "valid, aceptado, válido, accepté, valide",
        "rejected": "rechazados, rejetés",
        "output": "rewritten, rewritten sentence, simplified, simplified sentence, "
        "simple sentence, simp sent, simplification, prediction, predictions, salida, "
        "simplificada, frase simplificada, oración simplificada, simplificación, predicción, "
        "sortie, phrase simplifiée, simplifiée, prédiction",
    }.items()
}
# Word columns may be numbered. GOLD_COLUMN never matches a system's outputs.
GOLD_COLUMN = re.compile(
    r"(gold(?:substitute|substitution|candidate|suggestion)?|mturklabel|annotator(?=\d))s?(\d{,9})"
)
WORD_COLUMN = re.compile(
    r"(substitute|substitution|candidate|suggestion|synonym|replacement|sustituto|candidato"
    r"|sugerencia|sinonimo|substitut|candidat|synonyme)s?(\d{,9})"
)


def _make_role(name: str, description: str) -> Role:
    return Role(name, SYNONYMS[name], description=description)


ID = _make_role("id", "Joins outputs to the dataset")
SHARED_ROLES = (
    ID,
    _make_role("sentence", "The original sentence"),
    _make_role("target", "The word or phrase to simplify"),
    _make_role("start", "The offset of the target's first character, from 0"),
    _make_role("end", "The offset just past the target's last character"),
    _make_role("token_index", "The target's index among the space-separated tokens, from 0"),
)
RANK = _make_role("rank", "The rank of the row's word; 1 is best")
SCORE = Role(
    "score",
    repeatable=True,
    pattern=r"(?:score|lens|bertscore|bleurt|comet|meaningbert)\w*",
    description="A score of the rewritten sentence that was computed elsewhere",
)
DATASET_SCHEMA = Schema(
    roles=(
        *SHARED_ROLES,
        _make_role("document", "Groups the sentences of one text"),
        Role(
            "gold",
            repeatable=True,
            pattern=f"{GOLD_COLUMN.pattern}|{WORD_COLUMN.pattern}",
            description="Substitutes that people gave",
        ),
        Role(
            "reference",
            repeatable=True,
            pattern=r"(?:reference|referencia)s?\d*|ref\d+",
            description="A human simplification of the whole sentence",
        ),
        _make_role("rejected", "Candidates that people judged wrong"),
        _make_role("votes", "How many people gave the row's substitute"),
        RANK,
        _make_role("accepted", "Whether the row's substitute was accepted"),
        COMPREHENSION,
    ),
    required=[["sentence"]],
    is_data_row=is_data_row,
    propose_columns=propose_dataset_columns,
)
OUTPUTS_SCHEMA = Schema(
    roles=(
        *SHARED_ROLES,
        _make_role("output", "The rewritten sentence"),
        Role(
            "candidates",
            repeatable=True,
            pattern=WORD_COLUMN.pattern,
            description="The system's substitutes, best first",
        ),
        SCORE,
        RANK,
    ),
    # Which of these are needed depends on the cells: `map_output_columns` checks that.
    required=[["output", "candidates", "sentence"]],
    default_role=IGNORE,
    is_data_row=is_data_row,
    propose_columns=propose_output_columns,
)


def get_id(extra: Mapping[str, str]) -> str:
    """Return the id in `extra`, the extra columns of a sentence or target, or "".

    Ids are stored under `id`. A dataset imported by release 0.1.0 has them under their heading.
    """
    if not extra or ID.name in extra:
        return extra.get(ID.name, "")
    indexes = ID.find_columns(dict(enumerate(map(make_label_key, extra))))
    return list(extra.values())[indexes[0]] if indexes else ""
