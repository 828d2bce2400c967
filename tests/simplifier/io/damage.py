"""Hypothesis strategies that mutate a few bytes of valid files, for the readers' fuzz tests."""

from hypothesis import strategies as st

PIECES = [
    *"\t\n\r,;\"'|[]{}:#. \\\0\u0301\u2028\ufeffİß😀",
    *["sentence", "target", "start", "end", "gold", "rank", "output", "candidates"],
    *["La urbe", "urbe", "3", "1:a", "1. ", "```", "|--|", "sep=", "  "],
]


@st.composite
def damaged(draw, seeds):
    data = draw(st.sampled_from(seeds))
    for _ in range(draw(st.integers(1, 3))):
        offset = draw(st.integers(0, len(data)))
        patch = draw(st.binary(max_size=3) | st.sampled_from(PIECES).map(str.encode))
        data = data[:offset] + patch + data[offset + draw(st.integers(0, 6)) :]
    return data
