from annotations.datasets.highlighting import mark_changes, mark_spans, trim_context


def format_segments(segments):
    return "".join(f"[{text}]" if marked else text for text, marked in segments)


def test_overlapping_spans_repeat_no_text():
    assert (
        format_segments(mark_spans("a big red bus", [(2, 9), (6, 13), (6, 9)]))
        == "a [big red][ bus]"
    )


def test_an_unchanged_output_has_no_segments():
    assert mark_changes("La urbe.", "") == []


def test_a_substitute_is_marked_with_the_words_repaired_for_it():
    segments = mark_changes(
        "Vio el gran ágape del rey ayer, sí.", "Vio la gran comida del rey ayer, sí."
    )
    assert format_segments(segments) == "Vio [la] gran [comida] del rey ayer, sí."
    assert format_segments(trim_context(segments)) == "Vio [la] gran [comida] del rey…"
    assert format_segments(trim_context(segments, 0)) == "[la] gran [comida]"
