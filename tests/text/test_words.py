import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from safetensors.numpy import save_file

from conspectus.annotate.searching import found_in
from conspectus.annotate.terms import word_table
from conspectus.annotate.words import content_words, stems
from conspectus.errors import InputError
from conspectus.languages.english import ENGLISH
from conspectus.languages.german import GERMAN
from conspectus.models.vector_files import vectors_folder
from conspectus.models.vectors import word_vectors
from conspectus.settings.models import Models

MODEL = Models().vectors
PARTS = [
    *" \n\xa0\x1c.,\"'’“-_²7éΣİ\u0301\u200d",
    "we",
    "I",
    "wir",
    "Monday",
    "heute",
    "3 May",
    "Ferries",
    "the",
    "'s",
]
TEXTS = st.lists(st.lists(st.sampled_from(PARTS)).map("".join), max_size=5)
LANGUAGES = st.sampled_from([ENGLISH, GERMAN])


def test_stems_leave_out_stop_words_numbers_and_possessives():
    assert stems("The mayor’s 12 ferries weren't running, she said.", ENGLISH) == ["mayor", "ferri", "run"]


@given(TEXTS, LANGUAGES)
def test_texts_read_together_have_the_words_of_each(texts, language):
    alone = [
        (at, word, language.stem(word))
        for at, text in enumerate(texts)
        for word in content_words(text, language)
    ]
    assert word_table(texts, language).rows() == alone


@given(TEXTS, LANGUAGES)
def test_a_search_of_many_texts_finds_what_python_finds(texts, language):
    for pattern in (language.calendar.day, language.cues.first_person):
        found = found_in(pl.Series(texts, dtype=pl.String), pattern)
        assert found.to_list() == [bool(pattern.search(text)) for text in texts]


def test_synonyms_are_near_and_a_vector_ignores_its_neighbours():
    film, movie, harbour = vectors = word_vectors(["film", "movie", "harbour"], MODEL)
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-5)
    assert film @ movie > 0.5 > film @ harbour
    assert (word_vectors(["harbour"], MODEL)[0] == harbour).all()
    assert len(word_vectors([], MODEL)) == 0


def test_a_model_with_no_word_piece_table_is_refused(tmp_path):
    (tmp_path / "tokenizer.json").write_bytes((vectors_folder(MODEL) / "tokenizer.json").read_bytes())
    save_file({"head.weight": np.zeros((2, 2), np.float32)}, tmp_path / "model.safetensors")
    with pytest.raises(InputError, match=r"models\.vectors"):
        word_vectors(["film"], str(tmp_path))
