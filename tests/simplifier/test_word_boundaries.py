import pytest
from hypothesis import given
from hypothesis import strategies as st

from simplifier.differences import mark_differences
from simplifier.io.records import TargetLocator
from simplifier.io.targets import locate_target
from simplifier.text import is_same_text, make_match_key
from simplifier.word_boundaries import split_tokens


@given(st.text())
def test_tokens_concatenate_to_the_text(text):
    assert "".join(split_tokens(text)) == text


@pytest.mark.parametrize(
    ("before", "original", "substitute", "after"),
    [
        ("私は本を", "購入し", "買っ", "た。"),
        ("他", "购买", "要", "了一本书。"),
        ("เขา", "เริ่ม", "เปิด", "งาน"),
        ("वह ", "किताब", "कितना", " पढ़ता है।"),
        ("ඔහු ", "ග්‍රන්ථය", "පොත", " කියවයි"),
        ("اشترى ", "مسكنًا", "بيتًا", " كبيرًا."),
        ("הוא ", "רכש", "קנה", " בית."),
    ],
)
def test_a_target_is_located_and_marked_whole(before, original, substitute, after):
    texts = [before + word + after for word in (original, substitute)]
    span = len(before), len(before + original)
    assert locate_target(texts[0], TargetLocator(original)) == (span, "")
    assert mark_differences(texts) == [[before, original, after], [before, substitute, after]]


def test_a_target_is_not_matched_before_a_vowel_sign():
    assert locate_target("कमी नहीं, कम है", TargetLocator("कम")) == ((10, 12), "")


def test_a_short_target_is_found_after_a_clitic():
    assert locate_target("دخل البيت", TargetLocator("بيت"))[0] == (6, 9)


def test_vowel_signs_distinguish_words_and_tokenisation_does_not():
    assert make_match_key("कल") != make_match_key("काल")
    assert not is_same_text("कि ताब", "किताब")
    assert is_same_text("私 は 本 を 買った 。", "私は本を買った。")
