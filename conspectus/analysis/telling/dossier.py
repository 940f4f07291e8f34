"""A storyline's articles, sentence by sentence, as the matrices from which all features are counted."""

from collections.abc import Container, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from conspectus.analysis.telling.tokens import Tokens, tokens_of
from conspectus.analysis.topics.bags import document_frequency, membership, unit_rows
from conspectus.languages.language import Language

OPENING = 4
"""So many sentences of an article are taken to be about its own day, unless they name another time."""
_MOST_SENTENCES, _LONGEST, _FEWEST_WORDS = 60, 700, 5
_STRANGE = 0.2
"""How particular to a storyline a figure is, or a stem that only one of its articles has."""
_REACH = 3
"""A pair is two content words with fewer than this many between them."""
_PLACE = ("article", "position", "number", "start", "end", "spaces")
_ODD_SPACING = r"[^\S ]|  |^ | $|^$"


@dataclass(frozen=True)
class Dossier:
    articles: pl.DataFrame
    """As they were given to `dossier_of`."""
    sentences: pl.DataFrame
    """`article` (a row of `articles`), `number`, `position`, `start`, `end`, `text`, `words`, `day` and `named`.

    `position` counts from the lead, and `number` also counts what is left out here: site text and short lines.
    `day` is that of the sentence's event, where it is known: the sentence has `named` it, or it opens its article.
    """
    tokens: Tokens
    stems: csr_array
    """1 where a sentence (row) has a stem."""
    pairs: csr_array
    """The same for pairs of stems that stand close together in two articles or more."""
    pair_stems: np.ndarray
    """The two stems of each pair."""
    titles: csr_array
    """The stems of each article's title."""
    particular: np.ndarray
    """How far each stem is the storyline's own, up to 1, rather than the whole corpus's."""
    language: Language

    @cached_property
    def owners(self) -> np.ndarray:
        return self.sentences["article"].to_numpy()

    @cached_property
    def by_article(self) -> csr_array:
        """The matrix that sums the sentences of each article."""
        return membership(self.owners, self.articles.height)

    @cached_property
    def article_stems(self) -> csr_array:
        return _binary(self.by_article @ self.stems + self.titles)

    @cached_property
    def article_pairs(self) -> csr_array:
        return _binary(self.by_article @ self.pairs)

    @cached_property
    def rarity(self) -> np.ndarray:
        return np.log((self.stems.shape[0] + 2) / (document_frequency(self.stems) + 1)).astype(np.float32)

    @cached_property
    def vectors(self) -> csr_array:
        """A unit row of TF-IDF for each sentence."""
        return unit_rows(scaled(self.stems, self.rarity))

    @cached_property
    def vectors_by_stem(self) -> csr_array:
        """The same with a row for each stem, to find the sentences that are like a given one."""
        return self.vectors.T.tocsr()

    @cached_property
    def title_vectors(self) -> csr_array:
        return unit_rows(scaled(self.titles, self.rarity))

    @cached_property
    def pair_weights(self) -> np.ndarray:
        """How far each pair is the storyline's own."""
        return np.sqrt(self.particular[self.pair_stems].prod(axis=1))


def dossier_of(
    articles: pl.DataFrame,
    named: pl.DataFrame,
    language: Language,
    site_text: Container[str] = (),
    particular: Mapping[str, float] | None = None,
) -> Dossier:
    """`articles` has `record`, `title`, `text`, `starts`, `ends`, `story`, `weight`, `published` and `day`.

    `named` holds their named days. `particular` has the stems that are most the storyline's own.
    Without it the storyline is the whole corpus.
    """
    sentences = _sentences(articles, named, site_text, language)
    texts = pl.concat([sentences["text"], articles["title"].fill_null("")])
    tokens = tokens_of(texts, language)
    content = tokens.content()
    stems = incidence(content.sentence, content.stem, (len(texts), len(tokens.stems)))
    content, tokens = (
        both.only(slice(np.searchsorted(both.sentence, sentences.height))) for both in (content, tokens)
    )
    pairs, pair_stems = _pairs(content, sentences["article"].to_numpy(), language)
    own = [particular.get(stem, _STRANGE) if particular else 1.0 for stem in tokens.stems]
    return Dossier(
        articles,
        sentences,
        tokens,
        stems[: sentences.height],
        pairs,
        pair_stems,
        stems[sentences.height :],
        np.array(own),
        language,
    )


def incidence(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> csr_array:
    """1 at each of these places, however often it is given."""
    width = max(shape[1], 1)
    rows, columns = np.divmod(_distinct(rows.astype(np.int64) * width + columns), width)
    return _ones(columns, np.bincount(rows, minlength=shape[0]), shape[1])


def scaled(matrix: csr_array, weights: np.ndarray) -> csr_array:
    """Each column times its weight."""
    return csr_array((matrix.data * weights[matrix.indices], matrix.indices, matrix.indptr), matrix.shape)


def _sentences(
    articles: pl.DataFrame, named: pl.DataFrame, site_text: Container[str], language: Language
) -> pl.DataFrame:
    places: list[tuple[int, int, int, int, int, int]] = []
    texts: list[str] = []
    for article, (text, starts, ends) in enumerate(articles["text", "starts", "ends"].iter_rows()):
        own = [text[start:end][:_LONGEST] for start, end in zip(starts[:_MOST_SENTENCES], ends, strict=False)]
        spaces = [one.count(" ") for one in own]
        prose = [n for n, one in enumerate(own) if spaces[n] >= _FEWEST_WORDS - 1 and one not in site_text]
        numbers = prose or range(len(own[:1]))
        places += [
            (article, position, n, starts[n], ends[n], spaces[n]) for position, n in enumerate(numbers)
        ]
        texts += [own[n] for n in numbers]
    numbered = np.fromiter(chain.from_iterable(places), np.int32).reshape(-1, len(_PLACE))
    sentences = pl.DataFrame(
        dict(zip(_PLACE, numbered.T, strict=True)) | {"text": pl.Series(texts, dtype=pl.String)}
    )
    sentences = sentences.hstack(articles.select("record", "published", own="day")[sentences["article"]])
    stated = named.filter("stated").group_by("record", number="sentence").agg(stated=pl.col("day").max())
    calendar = language.calendar
    opening = pl.when(pl.col("position") < OPENING).then("text")
    elsewhen = opening.str.contains(f"{calendar.other_year.pattern}|{calendar.other_time.pattern}")
    elsewhen &= pl.col("position") > 0
    # Matching words is slow, and where the spacing is regular the spaces tell their number.
    oddly_spaced = pl.when(pl.col("text").str.contains(_ODD_SPACING)).then("text")
    return sentences.join(stated, on=["record", "number"], how="left", maintain_order="left").select(
        *("article", "position", "number", "start", "end", "text", "published"),
        words=pl.coalesce(oddly_spaced.str.count_matches(r"\S+").cast(pl.Int32), pl.col("spaces") + 1),
        day=pl.coalesce("stated", pl.when(pl.col("position") < OPENING, ~elsewhen).then("own")),
        named=pl.col("stated").is_not_null(),
    )


def _pairs(content: Tokens, owners: np.ndarray, language: Language) -> tuple[csr_array, np.ndarray]:
    rows, stems, capital = content.sentence, content.stem.astype(np.int64), content.capital
    width, height, places = max(len(content.stems), 1), max(len(owners), 1), []
    for gap in range(1, _REACH + 1):
        one, other = stems[:-gap], stems[gap:]
        # The words of one long name say nothing about each other.
        name = capital[:-gap] & capital[gap:] & (not language.capital_nouns)
        near = (rows[:-gap] == rows[gap:]) & (one != other) & ~name
        places.append(((np.minimum(one, other) * width + np.maximum(one, other)) * height + rows[gap:])[near])
    # One sort lists each pair's sentences in order, so the first and the last show whether two articles have it.
    keys, rows = np.divmod(_distinct(np.concatenate(places)), height)
    firsts = np.flatnonzero(np.diff(keys, prepend=-1))
    counts = np.diff(firsts, append=len(keys))
    shared = owners[rows[firsts]] != owners[rows[firsts + counts - 1]]
    by_pair = _ones(rows[np.repeat(shared, counts)], counts[shared], len(owners))
    return by_pair.T.tocsr(), np.column_stack(np.divmod(keys[firsts[shared]], width))


def _distinct(numbers: np.ndarray) -> np.ndarray:
    """Of numbers from 0. It is several times as quick as `np.unique`."""
    numbers = np.sort(numbers)
    return numbers[np.diff(numbers, prepend=-1) > 0]


def _ones(columns: np.ndarray, counts: np.ndarray, width: int) -> csr_array:
    """Each row has 1 in the next so many `columns`."""
    bounds = np.append(0, counts.cumsum()).astype(np.int32)
    return csr_array(
        (np.ones(len(columns), np.float32), columns.astype(np.int32), bounds), (len(counts), width)
    )


def _binary(counts: csr_array) -> csr_array:
    return _ones(counts.indices, np.diff(counts.indptr), counts.shape[1])
