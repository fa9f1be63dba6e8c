import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordlab.inputs.cells import split_line
from wordlab.model.spelling import is_word, normalise

AWKWARD = (
    st.text("aIiİıΣσςẞßJǰ\u0301\u0307\u030c\u0323\u0345\u200b\u00a0 '’\"#,;=\u0338") | st.text()
)


@pytest.mark.parametrize(
    ("typed", "word"),
    [
        (" CRANE\t", "crane"),
        ("\u00a0E\u0301cole\u200b", "école"),
        ("Straße", "straße"),
        ("STRAẞE", "straße"),
        ("İZMİR", "izmir"),
        ("I\u0307ZMI\u0307R", "izmir"),
        ("ΣΟΦΌΣ", "σοφός"),
        ("СЛОВО", "слово"),
    ],
)
def test_normalise(typed, word):
    assert normalise(typed) == word


@pytest.mark.parametrize(
    ("word", "folded"),
    [("ÉCOLE", "ecole"), ("niño", "nino"), ("σοφός", "σοφος"), ("שָׁלוֹם", "שלום")]
    + [(word, word) for word in ["straße", "がっこう", "한국", "हिंदी", "1≠2"]],
)
def test_folding_removes_only_accents(word, folded):
    assert normalise(word, fold_accents=True) == folded


@pytest.mark.parametrize("text", ["crane", "12+35=47", "9*8/2=36", "ім'я", "'tis", "हिंदी", "🍎🍐"])
def test_words(text):
    assert is_word(text)


@pytest.mark.parametrize("text", ["", "a b", "a\u00a0b", "a,b", "a;b", "#ab", "a\x1bb", "'ab'"])
def test_not_words(text):
    assert not is_word(text)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(AWKWARD, st.booleans())
def test_a_normalised_word_survives_being_written_and_read(text, fold):
    word = normalise(text, fold)
    assert normalise(word, fold) == word
    if is_word(word):
        assert split_line(f"{word},{word}") == [word, word]
