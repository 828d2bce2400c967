"""French function words."""

import re

from simplifier.lang.closed_words import ClosedWords, parse_genders, parse_paradigms, split_words
from simplifier.lang.words import Cell

# "de_la" stands for two words. Elided forms are spelt out before these tables are read.
_DETERMINERS = """
    le la les les, un une des des, du de_la des des, au à_la aux aux, ce cette ces ces,
    mon ma mes mes, ton ta tes tes, son sa ses ses, notre notre nos nos, votre votre vos vos,
    leur leur leurs leurs, tout toute tous toutes, aucun aucune - -, quel quelle quels quelles,
    nul nulle - -, chaque chaque - -, - - plusieurs plusieurs, ledit ladite lesdits lesdites,
"""
_AFTER_ARTICLE = """
    tel telle tels telles, certain certaine certains certaines, quelque quelque quelques quelques
"""
# Beginnings of words that allow no elision: an aspirated "h", and a few others.
_NO_ELISION = re.compile(
    r"""ha(?:ch|ck|dd|g[a]|i[elnrs]|ï|l[elt]\b|ll(?!u)|l[aeé](?!in)|lo\b|los\b|lte|m(?!eç)|n[cdgnst]
    |pp|r[acdegin]|rp|s[ac]|u[bst]|v[aer]|yon)|hâ|he(?:in|m\b|nn|rni|rs|urt)|hé(?:l[eé]|ris|ron|ros
    |raut)|hê|hi(?:bou|c\b|d[e]|ér[a]|pp(?:ie|y)|ss|t\b)|ho(?:bb|ch|ck|ld|ll|mard|n[gnt][aeri](?!t|u)
    |nte|qu|rd|rs|rm[i]|tte|u)|hu(?:bl|ch|é|er|i[st]\b|iti|l|m[e](?!u|c)|n|pp|r|ss|tt)
    |onz|oui\b|ouist|y(?!eu)""",
    re.VERBOSE,
)

FRENCH = ClosedWords(
    determiners=parse_paradigms(_DETERMINERS + _AFTER_ARTICLE),
    possessives={},
    prepositions=split_words(
        """à au aux avec chez contre dans de d' depuis des du en entre envers par parmi pendant
        pour sans selon sous sur vers après avant comme devant derrière malgré"""
    ),
    partitives=parse_paradigms(
        "un une - -, chacun chacune - -, aucun aucune - -, - - certains certaines"
    ),
    relatives=parse_paradigms(
        """lequel laquelle lesquels lesquelles, auquel à_laquelle auxquels auxquelles,
        duquel de_laquelle desquels desquelles"""
    ),
    subject_relative="qui",
    after_article=frozenset(parse_paradigms(_AFTER_ARTICLE)),
    numerals=split_words(
        "deux trois quatre cinq six sept huit dix onze douze quinze vingt trente cent mille"
    ),
    conjunctions=split_words("et ou ni mais"),
    adverbs=split_words(
        """très plus moins si assez trop bien mal peu aussi fort ne n' pas non déjà encore toujours
        jamais souvent presque donc alors"""
    ),
    clitics=split_words("me m' te t' se s' nous vous le la l' les lui leur y en ne n'"),
    subjects={
        "je": Cell(person="1", number="Sing"),
        "j'": Cell(person="1", number="Sing"),
        "tu": Cell(person="2", number="Sing"),
        "il": Cell(person="3", gender="Masc", number="Sing"),
        "on": Cell(person="3", gender="Masc", number="Sing"),
        "c'": Cell(person="3", gender="Masc", number="Sing"),
        "cela": Cell(person="3", gender="Masc", number="Sing"),
        "elle": Cell(person="3", gender="Fem", number="Sing"),
        "nous": Cell(person="1", number="Plur"),
        "vous": Cell(person="2", number="Plur"),
        "ils": Cell(person="3", gender="Masc", number="Plur"),
        "elles": Cell(person="3", gender="Fem", number="Plur"),
    },
    copulas=split_words("être sembler paraître devenir rester demeurer"),
    reflexive_copulas=split_words("sentir trouver montrer révéler avérer"),
    auxiliaries=split_words("avoir pouvoir devoir"),
    have="avoir",
    before_noun=split_words(
        """beau bel belle beaux belles bon bonne bons bonnes grand grande grands grandes gros
        grosse grosses petit petite petits petites jeune jeunes vieux vieil vieille vieilles nouveau
        nouvel nouvelle nouveaux nouvelles mauvais mauvaise mauvaises joli jolie jolis jolies long
        longue longs longues premier première premiers premières dernier dernière derniers dernières
        seul seule seuls seules autre autres même mêmes meilleur meilleure propre propres"""
    ),
    never_agree=split_words("est sauf fait tout pas bien avant soit juste suivant durant vu été"),
    usual_genders=parse_genders(
        masculine="""ton conseil truc livre manque cadre espace modèle couple office geste tome
        trouble amour orgue hymne aigle guide membre témoin gens""",
        feminine="""fin mort part aide gauche période rencontre œuvre oeuvre page finale marine
        somme ombre interview poche vague souris crème mémoire radio chose personne""",
    ),
    long_adjectives={"bel": "beau", "nouvel": "nouveau", "vieil": "vieux", "fol": "fou"},
    subjunctive_cues=split_words(
        """pour afin bien avant sans quoique quoiqu' pourvu moins condition falloir vouloir
        souhaiter craindre exiger désirer douter possible nécessaire important attendre"""
    ),
    infinitive_endings=("er", "ir", "re"),
    plural_endings=(
        ("eaux", "eau"),
        ("aux", "al"),
        ("es", "e"),
        ("és", "é"),
        ("ns", "n"),
        ("ts", "t"),
        ("rs", "r"),
    ),
)

# Their compound tenses take "être" in every sense.
VERBS_WITH_ETRE = split_words(
    """aller arriver décéder devenir intervenir mourir naître partir parvenir provenir redevenir
    repartir rester revenir survenir tomber venir"""
)
# These take "être" when they have no object.
VERBS_WITH_EITHER = split_words(
    """accourir advenir apparaître demeurer descendre entrer monter paraître passer réapparaître
    redescendre remonter renaître rentrer ressortir retomber retourner sortir"""
)


def allows_elision(word: str) -> bool:
    """Return whether the lower-case `word` starts with a vowel or a mute "h"."""
    return word.startswith(tuple("aàâeéèêiîïoôuùûœæhy")) and not _NO_ELISION.match(word)
