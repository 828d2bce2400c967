from simplifier.io.running_text import read_running_text


def test_one_per_line_neither_splits_nor_joins_lines():
    lines = ["1. It rained. We left.", "2. An unfinished line", "that goes on."]
    text = "\r\n".join([*lines, "", "# Second", "The end."])
    records = list(read_running_text(text, "text.txt", "en", one_per_line=True))
    assert [record.text for record in records] == [*lines, "The end."]
    assert [record.document for record in records] == ["1", "1", "1", "Second"]
