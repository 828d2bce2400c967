from collections import Counter

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from simplifier.lexicons.ngram_counts import CountTable, CountWriter


@settings(max_examples=25)
@given(st.lists(st.lists(st.integers(0, 7).map(lambda n: n << 61 | n), max_size=9), max_size=4))
def test_count_table_matches_counter(tmp_path_factory, batches):
    directory = tmp_path_factory.mktemp("counts") / "table"
    writer = CountWriter(directory)
    for batch in batches:
        writer.add(np.array(batch, dtype=np.uint64))
    writer.finish()
    keys, expected = [n << 61 | n for n in range(8)], Counter(k for each in batches for k in each)
    counts = CountTable(directory).look_up(np.array(keys, dtype=np.uint64))
    assert counts == [expected[key] for key in keys]
