"""Column names used by people and survey tools, in English, Spanish and French."""

import re

from simplifier.text import make_label_key


def _split(names: str) -> list[str]:
    return [name.strip() for name in names.split(",")]


def _make_keys(names: str) -> frozenset[str]:
    return frozenset(map(make_label_key, _split(names)))


ROLE_SYNONYMS = {
    "item": _split(
        "item id, items, ítem, elemento, élément, unit, unit id, instance, instance id, stimulus, "
        "task, task id, pair, pair id, HIT id"
    ),
    "sentence": _split(
        "sentence id, sent id, sentences, oración, frase, phrase, original id, source id, Input.id"
    ),
    "target": _split("target id, target word, word, palabra, objetivo, mot, cible"),
    "output": _split("output id, substitute, salida, sustituto, sortie, substitut"),
    "system": _split(
        "system id, system name, sys name, sys id, model, sistema, modelo, système, modèle"
    ),
    "annotator": _split(
        "annotator id, rater, rater id, coder, judge, worker, worker id, participant, "
        "participant id, Prolific PID, Prolific id, respondent, respondent id, evaluator, user, "
        "user id, anotador, anotadora, evaluador, juez, participante, annotateur, annotatrice, "
        "évaluateur, juge, response id"
    ),
    "question": _split("criterion, pregunta, criterio, critère"),
}
# Headings of the only answer column, in order of preference.
ANSWER_HEADINGS = _split(
    "answer, response, label, rating, judgement, judgment, score, value, choice, category, "
    "respuesta, etiqueta, valoración, juicio, puntuación, valor, réponse, étiquette, jugement, "
    "note, valeur, y"
)
ANSWER_KEYS = list(map(make_label_key, ANSWER_HEADINGS))
# Headings of answer columns that are named after their question.
QUESTION_KEYS = _make_keys(
    "simplicity, fluency, meaning, meaning preservation, adequacy, grammar, grammaticality, "
    "simplicidad, fluidez, significado, gramaticalidad, simplicité, fluidité, grammaticalité"
)

# Metadata whose values can be small numbers or yes and no, like answers.
CODED_METADATA = _make_keys(
    "id, index, status, progress, finished, time, duration, duration (in seconds), seconds, "
    "last page, seed, consent, consentimiento, consentement, age, edad, gender, género, genre, "
    "sex, sexo, sexe, work time in seconds, max assignments, reward, approve, reject, "
    "auto approval delay in seconds, assignment duration in seconds, number of similar HITs, "
    "lifetime in seconds, study id, session id, collector id, location latitude, "
    "location longitude, first, first exposure, raw answer, simulated"
)
# Columns that Google Forms, Microsoft Forms, Qualtrics, LimeSurvey, SurveyMonkey, MTurk and a
# LexEval bundle add, and the usual background questions.
METADATA = CODED_METADATA | _make_keys(
    "timestamp, marca temporal, horodateur, horodatage, date, fecha, "
    "email, email address, correo electrónico, dirección de correo electrónico, "
    "adresse e-mail, adresse de messagerie, username, name, nombre, nom, first name, "
    "last name, start time, completion time, last modified time, hora de inicio, "
    "hora de finalización, heure de début, heure de fin, start date, end date, "
    "IP address, recorded date, response id, "
    "recipient last name, recipient first name, recipient email, external reference, "
    "distribution channel, user language, submit date, date submitted, start language, "
    "date started, date last action, date stamp, custom data 1, "
    "HIT id, HIT type id, title, description, keywords, creation time, requester annotation, "
    "expiration, assignment id, assignment status, accept time, submit time, auto approval time, "
    "approval time, rejection time, requester feedback, lifetime approval rate, "
    "last 30 days approval rate, last 7 days approval rate, "
    "comment, comments, comentarios, commentaires, notes, notas, feedback, remarks, "
    "observaciones, remarques"
)
# Not answers, but they may identify an item.
TEXT_KEYS = _make_keys("text, texto, texte, original, token")
# These match label keys.
Z_SCORE = re.compile(r".*(zscores?|\dz)")
DESIGN_FACTOR = re.compile(
    r".*(sys|sistema|model|method|metodo|condi[tc]ion|variant|version|aspect|dimension|criteri).*"
)
# Labels of rows and columns that aggregate the answers.
SUMMARIES = _make_keys(
    "total, totals, grand total, sum, count, mean, average, median, mode, majority, "
    "majority vote, consensus, agreement, suma, media, promedio, mediana, mayoría, somme, "
    "moyenne, médiane, majorité"
)

YES = frozenset({"yes", "y", "true", "si", "verdadero", "oui", "vrai"})
NO = frozenset({"no", "n", "false", "falso", "non", "faux"})
# What R, pandas, spreadsheets and databases write for a missing value.
NULL_MARKERS = frozenset({"na", "n/a", "#n/a", "<na>", "nan", "null"})
NOT_AVAILABLE = NULL_MARKERS | {"none", "-", "–", ".", "?"}
