import spacy

from simplifier.analysis import load_analyser
from simplifier.models.tagger import KEY_COLUMNS, UNUSED
from simplifier.resources import Resources

TEXTS = [
    "I ain't gonna go, y'all.",
    "Let's see:  he's seen the saws that she saw.",
    "",
    "Better men were leaving Paris on Mondays.",
]


def test_cached_english_rules_match_spacy():
    nlp = spacy.load(Resources("en").get_directory("tagger") / "model", exclude=UNUSED)
    expected = [doc.to_array(["IDX", *KEY_COLUMNS]).tolist() for doc in nlp.pipe(TEXTS)]
    assert [rows.tolist() for rows in load_analyser("en").tagger.tag(TEXTS)] == expected
