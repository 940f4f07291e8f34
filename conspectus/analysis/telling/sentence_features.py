"""What the rankers see of a sentence: its place, its subject, and how other articles repeat it."""

from collections.abc import Sequence

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from conspectus.analysis.telling.dossier import Dossier, incidence
from conspectus.analysis.topics.bags import document_frequency, membership, unit, unit_rows

_SUBJECT_PLACES = 8
"""A name among so many first tokens is likely to be in the clause's subject."""
_NEAR = 2
_NEVER = 2**20


def own_features(dossier: Dossier) -> pl.DataFrame:
    """A row for each sentence. Counts are set against the storyline's own, so that its size does not matter."""
    sentences, owners = dossier.sentences, dossier.owners
    room = sentences["words"].to_numpy() + 25.0
    subject, early = _subject(dossier)
    about = dossier.by_article @ subject / (dossier.by_article.sum(axis=1) + 3)
    opens_on = np.zeros(dossier.articles.height)
    np.maximum.at(opens_on, owners, subject * (sentences["position"].to_numpy() < 2))
    holders = document_frequency(dossier.article_pairs)
    centre = unit(document_frequency(dossier.article_stems) * dossier.rarity * dossier.particular)
    counted = {
        "shared": dossier.pairs @ (dossier.pair_weights * np.log(holders)) / room,
        "widely_shared": dossier.pairs @ (dossier.pair_weights * np.sqrt(holders - 1)) / room,
        "sudden": dossier.pairs @ (dossier.pair_weights * np.log1p(_onsets(dossier))) / room,
        "central": dossier.vectors @ centre,
        "about": about[owners],
    }
    words, position, cues = pl.col("words"), pl.col("position"), dossier.language.cues
    capitals = dossier.tokens.sentence[dossier.tokens.capital & (dossier.tokens.place > 0)]
    return sentences.select(
        length=(words + 1).log(),
        short=(16 - words).clip(0) / 8,
        long=(words - 35).clip(0, 40) / 20,
        lead=position == 0,
        second=position == 1,
        depth=(position + 1).log(),
        named="named",
        recalls=pl.col("text").str.contains(dossier.language.calendar.other_year.pattern),
        quotes=pl.col("text").str.contains(r'["“”„«»]'),
        figures=pl.col("text").str.contains(r"\d"),
        forward=pl.col("text").str.contains(cues.forward.pattern),
        attributed=pl.col("text").str.contains(cues.attributed.pattern),
        personal=pl.col("text").str.contains(cues.personal.pattern),
        **{name: _relative(values) for name, values in counted.items()},
        subject=subject,
        subject_first=early,
        opens_on_subject=opens_on[owners],
        names=np.bincount(capitals, minlength=len(room)) / room * (not dossier.language.capital_nouns),
        titled=dossier.vectors.multiply(dossier.title_vectors[owners]).sum(axis=1),
    ).cast(pl.Float32)


def pool_features(dossier: Dossier, rows: np.ndarray, pools: np.ndarray) -> pl.DataFrame:
    """For the sentences at `rows`, each against the others that could tell the same story: its pool."""
    sentences, vectors, owners = dossier.sentences[rows], dossier.vectors[rows], dossier.owners[rows]
    if not len(rows):
        rows, pools = np.zeros((2, 1), int)
        return pool_features(dossier, rows, pools).clear()
    weight = 1 / np.sqrt(1 + sentences["position"].to_numpy() * ~sentences["named"].to_numpy())
    spoken = unit_rows(csr_array(vectors + dossier.title_vectors[owners] / 2))
    weighted = csr_array(spoken.multiply(weight[:, None]))
    voices = np.unique(pools * dossier.articles.height + owners, return_inverse=True)[1]
    totals, own_totals = membership(pools) @ weighted, membership(voices) @ weighted
    lengths = np.sqrt(totals.power(2).sum(axis=1)).clip(1e-6)[pools]
    everyone, own = _dots(vectors, totals, pools), _dots(vectors, own_totals, voices)
    days, published = sentences["day"].fill_null(_NEVER).to_numpy(), _days(dossier)
    room = sentences["words"].to_numpy() + 25.0
    lag = pl.col("published") - pl.col("day")
    spread = {
        f"{kind}_{when}": _relative(scores / room)
        for kind, matrix, held, weights in (
            ("pairs", dossier.pairs, dossier.article_pairs, dossier.pair_weights),
            ("stems", dossier.stems, dossier.article_stems, dossier.rarity),
        )
        for when, scores in _over_time(matrix[rows], held, weights, published, days).items()
    }
    return sentences.select(
        typical=everyone / lengths,
        echoed=(everyone - own) / lengths,
        next_day=(lag == 1).fill_null(False),
        later=(lag.clip(1) + 0.0).log().fill_null(0) / 3,
        **spread,
    ).cast(pl.Float32)


def words_of(dossier: Dossier, words: Sequence[str]) -> csr_array:
    """Which of these words (columns) each sentence has, other than as names. Its first also counts with ^ before it.

    The rankers know English words alone.
    """
    tokens = dossier.tokens
    numbers = {word: column for column, word in enumerate(words) if dossier.language.fitted_words}
    columns = np.array([numbers.get(word, -1) for word in tokens.words], int)[tokens.word]
    first = tokens.place == 0
    plain = ~tokens.capital | first | (columns == numbers.get("i"))
    opening = np.array(
        [numbers.get(f"^{tokens.words[word]}", -1) for word in tokens.word[first].tolist()], int
    )
    rows, columns = (
        np.append(tokens.sentence[plain], tokens.sentence[first]),
        np.append(columns[plain], opening),
    )
    known = columns >= 0
    return incidence(rows[known], columns[known], (dossier.sentences.height, len(words)))


def _subject(dossier: Dossier) -> tuple[np.ndarray, np.ndarray]:
    """How nearly each sentence names what the storyline is about, anywhere and in its first words."""
    content = dossier.tokens.content()
    stems, rows, width, inner = content.stem, content.sentence, len(content.stems), content.place > 0
    capital = np.bincount(stems, content.capital & inner, width) / np.bincount(stems, inner, width).clip(1)
    share = document_frequency(dossier.article_stems) * np.sqrt(dossier.particular) * (1 + capital)
    weights = ((share / share.max(initial=1e-9)) ** 3)[stems]
    anywhere, early = np.zeros((2, dossier.sentences.height))
    np.maximum.at(anywhere, rows, weights)
    np.maximum.at(early, rows, weights * (content.place < _SUBJECT_PLACES))
    return anywhere, early


def _days(dossier: Dossier) -> np.ndarray:
    return dossier.articles["day"].fill_null(_NEVER).to_numpy()


def _onsets(dossier: Dossier) -> np.ndarray:
    """How unlikely it is that no article had a pair before its first. The words for an event appear all at once."""
    days, held = _days(dossier), dossier.article_pairs
    earlier = np.searchsorted(np.sort(days), days)
    fewest = np.full(held.shape[1], len(days))
    np.minimum.at(fewest, held.indices, np.repeat(earlier, np.diff(held.indptr)))
    before = fewest / (len(days) + 1)
    return -(document_frequency(held) - 1) * np.log1p(-before)


def _over_time(
    own: csr_array, held: csr_array, weights: np.ndarray, published: np.ndarray, days: np.ndarray
) -> dict[str, np.ndarray]:
    """For each row of `own`, how far the articles before, around and after its day have its columns too."""
    span, holders = 4 * _NEVER, held.tocoo()
    keys = np.sort(holders.col.astype(np.int64) * span + published[holders.row])
    rows = np.repeat(np.arange(own.shape[0]), np.diff(own.indptr))
    base = own.indices.astype(np.int64) * span
    edges = np.append(0, document_frequency(held).cumsum())
    near = [np.searchsorted(keys, base + days[rows] + shift) for shift in (-1, _NEAR + 1)]
    before, around, after = np.diff([edges[own.indices], *near, edges[own.indices + 1]], axis=0)
    calendar = np.sort(published)
    share = (np.searchsorted(calendar, days + _NEAR + 1) - np.searchsorted(calendar, days - 1)) / len(
        calendar
    )
    expected = (before + around + after) * share[rows]
    counts = {
        "before": np.log1p(before),
        "around": np.log(around.clip(1)),
        "after": np.log1p(after),
        "burst": np.log((around + 1) / (expected + 2)).clip(0),
        "fresh": np.log1p((around - 1).clip(0) + after) / (1 + before),
    }
    return {
        when: np.bincount(rows, weights[own.indices] * count, own.shape[0]) for when, count in counts.items()
    }


def _dots(vectors: csr_array, centres: csr_array, labels: np.ndarray) -> np.ndarray:
    rows = np.repeat(np.arange(vectors.shape[0]), np.diff(vectors.indptr))
    if not len(rows):
        return np.zeros(vectors.shape[0])
    return np.bincount(
        rows, vectors.data * centres.sorted_indices()[labels[rows], vectors.indices], len(labels)
    )


def _relative(values: np.ndarray) -> np.ndarray:
    """As a part of what the storyline's best sentences reach."""
    return (values / max(np.quantile(values, 0.98), 1e-6)).clip(0, 2)
