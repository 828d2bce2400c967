import pytest

from simplifier.differences import mark_differences


@pytest.mark.parametrize(("first", "second"), ["'ʼ", "’ʼ", "'’"])
def test_apostrophe_shapes_are_not_marked_as_a_difference(first, second):
    marked = mark_differences([f"l{first}eau est pure", f"l{second}eau est claire"])
    assert [parts[1::2] for parts in marked] == [["pure"], ["claire"]]
