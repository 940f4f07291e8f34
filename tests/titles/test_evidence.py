import pytest
from hypothesis import given
from hypothesis import strategies as st

from conspectus.titles.evidence import is_cut_from

SENTENCE = "The mayor won't raise fares by 1.5% or $2, a spokesman said."


@pytest.mark.parametrize(
    "headline", ["Mayor won't raise fares", "The mayor won't raise fares by 1.5%, spokesman said"]
)
def test_words_in_order_are_a_cut(headline):
    assert is_cut_from(headline, SENTENCE)


@pytest.mark.parametrize(
    "headline",
    [
        "",
        "...",
        "Fares raise",
        "Mayor won",
        "Mayor Raise fares",
        "Fares by 5%",
        "Fares by 1.5",
        "Fares by 2",
        "Mayor mayor",
    ],
)
def test_a_changed_split_or_moved_word_is_not(headline):
    assert not is_cut_from(headline, SENTENCE)


@given(st.lists(st.tuples(st.from_regex(r"[a-z]{1,5}", fullmatch=True), st.booleans()), min_size=1))
def test_any_subsequence_is_a_cut(words):
    kept = [word for word, keep in words if keep]
    assert is_cut_from(" ".join(kept).capitalize(), " ".join(word for word, _ in words)) == bool(kept)
