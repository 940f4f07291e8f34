"""From texts to their sentences, words and Semantic WordRank summaries."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, compress, pairwise

import numpy as np
import polars as pl

from conspectus.analysis.summarize.wordrank import Passage, summary_sentences
from conspectus.annotate.searching import found_in
from conspectus.annotate.sentences import Span, sentence_spans, sentence_table
from conspectus.annotate.terms import term_table, word_table
from conspectus.languages.language import Language
from conspectus.models.spacy_pipelines import load_spacy
from conspectus.models.vectors import knows_language, spelling_vectors, word_vectors
from conspectus.settings.models import Models
from conspectus.settings.summarize import Summarize

PASSAGE = 200
"""Sentences. A longer text is summarized a passage at a time, since a word graph grows quadratically."""

_NODES = 3000
_OPEN_CLASS = ("NN", "JJ", "VB", "NE", "ADJ", "VV")
"""The tags of nouns, adjectives and verbs, in the Penn and the Stuttgart set."""
_SUMMARIES = pl.Schema({"record": pl.String(), "chosen": pl.List(pl.Int32), "summary": pl.String()})
_FIGURE = re.compile(r"\d")
_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True)
class Summarized:
    """One text as the summarizer saw it."""

    spans: list[Span]
    chosen: list[int]
    """The numbers of the sentences in the summary."""


class _Batch:
    """Texts that are read together. Their sentences are numbered straight through."""

    def __init__(self, texts: Sequence[str], language: Language, titles: Iterable[str] = ()) -> None:
        self.spans = [sentence_spans(text, language) for text in texts]
        self.sentences = [
            text[start:end] for text, own in zip(texts, self.spans, strict=True) for start, end in own
        ]
        self.ranges = list(pairwise(accumulate(map(len, self.spans), initial=0)))
        """Each text's first sentence, and the one after its last."""
        words, number = word_table([*self.sentences, *titles], language), pl.col("text")
        self.words = words.filter(number < len(self.sentences)).rename({"text": "sentence"})
        self.title_words = words.filter(number >= len(self.sentences)).select(
            "word", "stem", article=number - len(self.sentences)
        )


def summary_tables(
    articles: pl.DataFrame, settings: Summarize, models: Models, language: Language
) -> dict[str, pl.DataFrame]:
    """The sentences, terms and summaries of articles with `record`, `title` and `text`, from one reading."""
    records = articles["record"]
    batch = _Batch(articles["text"].to_list(), language, articles["title"].fill_null(""))
    chosen = _chosen(batch, settings, models, language)
    summaries = [
        (
            record,
            np.flatnonzero(chosen[first:last]).tolist(),
            " ".join(compress(batch.sentences[first:last], chosen[first:last])),
        )
        for record, (first, last) in zip(records, batch.ranges, strict=True)
    ]
    owners = np.arange(articles.height, dtype=np.uint32).repeat(list(map(len, batch.spans)))
    sentence = batch.words["sentence"].to_numpy()
    in_texts = batch.words.select("word", "stem", article=owners[sentence], in_summary=chosen[sentence])
    uses = pl.concat([batch.title_words.with_columns(in_summary=False), in_texts])
    return {
        "sentences": sentence_table(records, batch.spans),
        "terms": term_table(articles, uses, language),
        "summaries": pl.DataFrame(summaries, _SUMMARIES, orient="row"),
    }


def summarize_texts(
    texts: Sequence[str], settings: Summarize, models: Models, language: Language
) -> Iterator[Summarized]:
    """Each summary depends on its own text alone; a batch only shares the reading of its words."""
    # A Python string may hold half a character, which polars refuses.
    batch = _Batch([_SURROGATE.sub("\ufffd", text) for text in texts], language)
    chosen = _chosen(batch, settings, models, language)
    for spans, (first, last) in zip(batch.spans, batch.ranges, strict=True):
        yield Summarized(spans, np.flatnonzero(chosen[first:last]).tolist())


def _chosen(batch: _Batch, settings: Summarize, models: Models, language: Language) -> np.ndarray:
    """Whether each sentence is in the summary of its text."""
    chosen = np.zeros(len(batch.sentences), bool)
    for first, passage in _passages(batch, settings, models, language):
        chosen[first:][summary_sentences(passage, settings)] = True
    return chosen


def _passages(
    batch: _Batch, settings: Summarize, models: Models, language: Language
) -> Iterator[tuple[int, Passage]]:
    """Each passage, after the number of its first sentence."""
    cuts = [*chain.from_iterable(_passage_starts(*own) for own in batch.ranges), len(batch.sentences)]
    tagged = settings.part_of_speech and language.in_full
    words = _with_nodes(_open_class(batch, models.spacy) if tagged else batch.words, cuts)
    sentences, nodes, is_first = (words[name].to_numpy() for name in ("sentence", "node", "is_first"))
    vectors, rows = _vectors(words["word"], models.vectors, language)
    lengths = np.array([len(sentence.split()) for sentence in batch.sentences])
    factors = _cue_factors(batch.sentences, language) if settings.cues else np.ones(len(lengths))
    for (first, last), own in zip(pairwise(cuts), pairwise(sentences.searchsorted(cuts)), strict=True):
        at = slice(*own)
        own_vectors = vectors.take(rows[at][is_first[at]], axis=0)
        yield (
            first,
            Passage(nodes[at], sentences[at] - first, own_vectors, lengths[first:last], factors[first:last]),
        )


def _passage_starts(first: int, last: int) -> list[int]:
    passages = -(-(last - first) // PASSAGE)
    return [first + part * (last - first) // passages for part in range(passages)]


def _with_nodes(words: pl.DataFrame, cuts: Sequence[int]) -> pl.DataFrame:
    """A passage's stems are its nodes, numbered as they are first met. Prose stays under the cap."""
    passage = np.searchsorted(cuts, words["sentence"].to_numpy(), side="right")
    return (
        words.with_row_index("row")
        .with_columns(pl.col("sentence").cast(pl.Int64), passage=passage)
        .with_columns(first=pl.col("row").first().over("passage", "stem"))
        .with_columns(is_first=pl.col("row") == pl.col("first"))
        .with_columns(node=pl.col("is_first").cum_sum().over("passage").gather("first").cast(pl.Int64) - 1)
        .filter(pl.col("node") < _NODES)
    )


def _vectors(words: pl.Series, model: str, language: Language) -> tuple[np.ndarray, np.ndarray]:
    """Those of the distinct words, and the row of each word."""
    distinct = words.dtype.categories.to_list()  # type: ignore[attr-defined]
    vectors = word_vectors(distinct, model) if knows_language(model, language) else spelling_vectors(distinct)
    return vectors, words.to_physical().to_numpy()


def _cue_factors(sentences: Sequence[str], language: Language) -> np.ndarray:
    cues, spaced = language.cues, " " + pl.Series(sentences, dtype=pl.String)
    asides = np.array([bool("?" in sentence or cues.leaning.match(sentence)) for sentence in sentences], bool)
    asides |= found_in(spaced, cues.first_person).to_numpy()
    return np.where(asides, 0.75, 1) * np.where(found_in(spaced, _FIGURE).to_numpy(), 1.15, 1)


def _open_class(batch: _Batch, model: str) -> pl.DataFrame:
    nlp = load_spacy(model, ("tok2vec", "tagger"))
    wanted = [
        (number, token.lower_)
        for first, last in batch.ranges
        for number, doc in enumerate(nlp.pipe(batch.sentences[first:last], batch_size=64), first)
        for token in doc
        if token.tag_.startswith(_OPEN_CLASS)
    ]
    tagged = pl.DataFrame(wanted, {"sentence": pl.UInt32, "word": pl.String}, orient="row")
    tagged = tagged.cast({"word": batch.words["word"].dtype}, strict=False)
    return batch.words.join(tagged, on=tagged.columns, how="semi", maintain_order="left")
