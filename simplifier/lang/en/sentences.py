"""English word lists for sentence splitting."""

from simplifier.lang.sentence_rules import SentenceRules

SENTENCE_RULES = SentenceRules(
    abbreviations="approx est Figs figs vol Vol vols Eq Eqs eq",
    false_abbreviations="May",
    letter_labels="vitamin hepatitis type group class plan appendix War Charles Elizabeth Henry",
    starters="The A An It Its He She His Her They Their We You I This That These Those There In "
    "On At For By With After During But And If When While However Then",
)
