import pytest

from simplifier.errors import InputError
from simplifier.io import match_outputs, read_dataset, read_outputs
from tests.simplifier.io.samples import format_jsonl, read_sample

FIRST, SECOND = "L'urbe no crece, dicen.", "Una misiva llegó ayer."
DATASET = f"{FIRST}\turbe\n{SECOND}\tmisiva\n"
EXPECTED = {(0, 2, 6): ("ciudad", "villa"), (1, 4, 10): ("carta",)}


def match_text(text, dataset=DATASET, name="outputs.tsv", **options):
    return match_outputs(
        read_outputs(text.encode(), name), read_sample(dataset).sentences, **options
    )


@pytest.mark.parametrize(
    "text",
    [
        f"{SECOND}\tmisiva\tcarta\n{FIRST}\turbe\tciudad\tvilla",
        f"l’ urbe no crece , dicen .\tUrbe\tciudad\tvilla\n{SECOND}\tmisiva\tcarta",
        f"Frase;Palabra;Candidatos\n{FIRST};urbe;ciudad, villa\n{SECOND};misiva;carta",
        f"sentence;target;output\n{FIRST};urbe;ciudad|villa\n{SECOND};misiva;carta",
        f"sentence;target;candidates\n{FIRST};urbe;['ciudad', 'villa']\n{SECOND};misiva;['carta']",
        f"sentence;target;candidate;rank\n{FIRST};urbe;villa;2\n{SECOND};misiva;carta;1\n"
        f"{FIRST};urbe;ciudad;1",
        format_jsonl(
            [
                {"sentence": FIRST, "start": 2, "end": 6, "candidates": ["ciudad", "villa"]},
                {"sentence": SECOND, "start": 4, "end": 10, "candidates": ["carta"]},
            ]
        ),
    ],
    ids=["any order", "tokenised", "header", "output column", "pandas", "ranked rows", "offsets"],
)
def test_candidates_are_matched_to_targets(text):
    assert match_text(text).candidates == EXPECTED


@pytest.mark.parametrize(
    "cell",
    ["1. ciudad, 2. villa", "ciudad / villa", "('ciudad', 'villa')", "['ciudad' 'villa']"],
)
def test_a_list_in_one_cell_may_be_numbered_or_in_pythons_notation(cell):
    text = f"sentence;target;candidates\n{FIRST};urbe;{cell}\n{SECOND};misiva;carta"
    assert match_text(text).candidates == EXPECTED


@pytest.mark.parametrize("column", ["candidates", "output", "prediction"])
def test_gold_column_is_not_read_as_outputs(column):
    text = f"sentence;target;gold;{column}\n{FIRST};urbe;metrópoli;a, b, c, d, e, f"
    assert match_text(text).candidates == {(0, 2, 6): tuple("abcdef")}


def test_numbered_columns_rank_by_their_numbers():
    text = f"sentence;target;candidate10;candidate2\n{FIRST};urbe;villa;ciudad"
    assert match_text(text).candidates == {(0, 2, 6): ("ciudad", "villa")}


def test_a_row_with_no_candidates_is_an_empty_output():
    assert match_text(f"{FIRST}\turbe\n").candidates == {(0, 2, 6): ()}


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("La ciudad no crece, dicen.\n\nLlegó una carta.\n", "outputs.txt"),
        ("```\n1. La ciudad no crece, dicen.\n2. Llegó una carta.\n```", "outputs.txt"),
        ("output\nLa ciudad no crece, dicen.\nLlegó una carta.\n", "outputs.csv"),
        (f"{SECOND}\tLlegó una carta.\n{FIRST}\tLa ciudad no crece, dicen.", "outputs.tsv"),
        (
            f"salida;original\nLa ciudad no crece, dicen.;{FIRST}\nLlegó una carta.;{SECOND}",
            "o.csv",
        ),
    ],
)
def test_whole_sentences_match_by_text_or_by_order(text, name):
    rewritten = match_text(text, name=name).rewritten
    assert rewritten == {0: "La ciudad no crece, dicen.", 1: "Llegó una carta."}


def test_any_word_matches_if_the_dataset_has_no_targets():
    matched = match_text(f"{SECOND}\tllegó\tvino", dataset=f"{FIRST}\n{SECOND}")
    assert matched.candidates == {(1, 11, 16): ("vino",)}


def test_rows_for_a_repeated_target_match_in_order():
    dataset = "sentence,target,start\nUna urbe y otra urbe.,urbe,4\nUna urbe y otra urbe.,urbe,16"
    text = "Una urbe y otra urbe.\turbe\ta\nUna urbe y otra urbe.\turbe\tb"
    assert match_text(text, dataset).candidates == {(0, 4, 8): ("a",), (0, 16, 20): ("b",)}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{FIRST}\turbe\ta\nOtra frase.\tfrase\tb", "row 2: the dataset has no sentence"),
        (f"{FIRST}\tcrece\ta", "row 1: “crece” is not a target"),
        (f"{FIRST}\turbe\ta\n{FIRST}\turbe\tb", "row 2: an earlier row gives another output"),
        ("Solo una frase.", "has 1 rewritten sentences, and the dataset has 2"),
        (f"sentence;genre\n{FIRST};news", "no column holds outputs"),
        (f"sentence;target;gold;mine\n{FIRST};urbe;a;b", "no column holds outputs"),
        (f"sentence;target;substitutes;output\n{FIRST};urbe;a;b", "both the column of outputs"),
        ("target;output\nurbe;ciudad\nmisiva;carta", "no column “sentence”"),
        (f"sentence;target;candidates\n{FIRST};urbe;[('a', 0.5)]", "row 2: .* not a list of words"),
    ],
)
def test_mismatched_outputs_are_rejected(text, message):
    with pytest.raises(InputError, match=message):
        match_text(text)


def test_skip_unknown_requires_one_matching_row():
    matched = match_text(f"{FIRST}\turbe\ta\nOtra frase.\tfrase\tb", skip_unknown=True)
    assert matched.notes == ["outputs.tsv, row 2: not in the dataset, and left out."]
    with pytest.raises(InputError, match="belong together"):
        match_text("Otra frase.\tfrase\tb", skip_unknown=True)


@pytest.mark.parametrize(
    ("name", "targets"),
    [
        ("benchls.txt", 929),
        ("lexmturk.txt", 500),
        ("semdis-fr.tsv", 79),
        ("tsar-en.tsv", 183),
        ("tsar-es.tsv", 180),
        ("tsar-en-trial.tsv", 10),
        ("tsar-es-trial.tsv", 12),
    ],
)
def test_published_gold_loads_and_its_published_outputs_match_every_target(shared, name, targets):
    gold = shared / "data/gold" / name
    dataset = read_dataset(gold.read_bytes(), name)
    assert sum(bool(t.gold) for each in dataset.sentences for t in each.targets) == targets
    for path in (shared / "data/outputs").glob(f"{gold.stem}-*"):
        matched = match_outputs(read_outputs(path.read_bytes(), path.name), dataset.sentences)
        assert (len(matched.candidates), matched.notes) == (targets, [])
