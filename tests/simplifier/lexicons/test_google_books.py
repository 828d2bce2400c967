import gzip

from simplifier import Sentence, Target, load_system, profile_targets
from simplifier.lexicons.ngram_contexts import NgramContexts
from tests.simplifier.lexicons.factories import add_file


def test_google_books_counts_are_summed_over_years_and_forms(tmp_path, spanish_resources):
    rows = [
        "de las noches oscuras de\t1990\t5\t1",
        "de las noches oscuras de\t1991\t6\t1",
        "en las noches oscuras y\t1991\t100\t1",
        "de las_DET noches oscuras de\t1991\t9\t1",
        "noche\t1990\t40\t1",
        "noches\t1990\t2\t1",
    ]
    added = add_file(tmp_path, "ngrams", "books.gz", gzip.compress("\n".join(rows).encode()))
    contexts = NgramContexts(added.directory)
    assert contexts.count(["de", "las"], ["noche"], ["oscuras", "de"]) == [11]
    assert contexts.count(["las"], ["noche"], ["oscuras"]) == [111]
    ((profile,),) = profile_targets("es", [Sentence("La noche", (Target(3, 8),))])
    assert (profile["frequency"], profile["google_books"]) == (42, True)
    stand_ins = load_system("cassa", "es").provenance["stand_ins"]
    assert not [each for each in stand_ins if "Google" in each["paper"]]
