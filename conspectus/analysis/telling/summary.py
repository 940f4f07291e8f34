"""A storyline's story so far: G-FLOW over the sentences, from anywhere in it, that state its turning points."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array, hstack

from conspectus.analysis.summarize.candidates import Candidate, sizes_of
from conspectus.analysis.summarize.discourse import Graph, discourse_graph, incidence
from conspectus.analysis.summarize.search import Limit, Problem, best_draft
from conspectus.analysis.summarize.syntax import Syntax
from conspectus.analysis.telling.dossier import Dossier, scaled
from conspectus.analysis.telling.entries import Entry
from conspectus.analysis.telling.newsworthiness import newsworthiness
from conspectus.analysis.telling.quoting import Quoter, repeats
from conspectus.analysis.telling.timing import is_overtaken, likely_days, retellers
from conspectus.analysis.topics.bags import document_frequency
from conspectus.settings.summarize import Digest

_LOOKED_AT = 120
_RIVALS = 7
_SAME = 0.38
"""Two sentences that share this part of their stems say the same."""
_SAME_EVENT_DAYS = 3
_TOLD = 1.4
"""What the sentence of the main story or the outcome is worth, where the best statement is worth 1."""
_WELL_COVERED = 6
"""A story of fewer articles is less sure to matter."""
_PILLAR, _ALONE = 2, 0.6
"""The main story and the outcome are left out only where they cannot be read with the rest."""
_LATE_NEWS, _LATE_TRIED = 0.3, 4
"""A later lead must be worth this much to say how things stand. So many are tried, the latest first."""
_FILLER = 0.3
"""Beyond the second, a sentence must add this much."""
_NO_EVENT, _LOOKS_AHEAD, _NEEDY = 0.55, 0.6, 0.75
"""What is left of a sentence whose main clause is no past event, that looks ahead, and for each need."""


def worth_of(dossier: Dossier, statements: np.ndarray) -> np.ndarray:
    """What each sentence is worth as a statement of a turning point: about 1 for the best, and 0 for most."""
    likely = np.argsort(-statements, kind="stable")[:_LOOKED_AT]
    news = np.array(
        [newsworthiness(text, dossier.language) for text in dossier.sentences["text"].gather(likely)]
    )
    worth = np.zeros(len(statements))
    worth[likely] = np.exp((statements[likely] - statements[likely[:5]].mean()) / 2.5) * np.sqrt(2 * news)
    return worth.clip(max=_TOLD)


def summarize(
    dossier: Dossier,
    worth: np.ndarray,
    entries: Sequence[Entry],
    quoter: Quoter,
    length: int,
    settings: Digest,
    *,
    in_time: bool = True,
) -> list[int]:
    """Rows of the dossier's sentences, in reading order. Unless it is all `in_time`, it opens with the main point."""
    worth, told = _with_stories(worth, entries, length + 1)
    latest = _latest_news(dossier, worth, entries, quoter) if in_time else []
    worth[latest], told = _TOLD, list(dict.fromkeys(told + latest))
    concepts = _concepts(dossier)
    rows = _shortlist(worth, concepts, told, quoter, length + 3)
    quoter.parses(rows)  # in one batch
    rows = _still_true(dossier, list(filter(quoter.reads_well, rows)), entries, quoter) or told[:1]
    if len(rows) < 2:
        return _with_its_sequel(dossier, rows, quoter)
    sentences, parses, days = [quoter(row) for row in rows], quoter.parses(rows), likely_days(dossier, rows)
    pillars = np.isin(rows, [entry.sentences[0] for entry in entries if entry.role and entry.articles > 1])
    # A detail that one article adds below its lead is no part of the story so far.
    is_lead = np.array([not sentence.position for sentence in sentences])
    retold = retellers(dossier, np.array(rows)).any(axis=1) | is_lead
    form = [_as_event(syntax) * _NEEDY ** len(s.needs) for s, syntax in zip(sentences, parses, strict=True)]
    value = worth[rows] * form * np.where(retold, 1, _ALONE) + _PILLAR * pillars
    graph = _in_order(
        discourse_graph(sentences, parses, settings.redundancy, dossier.language), sentences, days, pillars
    )
    graph = replace(graph, opening=3 * value) if in_time else _opening_with(graph, sentences, value)
    same = np.array([[repeats(one, other) >= _SAME for other in sentences] for one in sentences])
    # Sentences that name different days tell different events, however many of the subject's words they share.
    named = dossier.sentences["named"].to_numpy()[rows]
    same &= ~(named & named[:, None] & (abs(days - days[:, None]) > _SAME_EVENT_DAYS))
    problem = Problem(
        replace(graph, barred=graph.barred | same),
        _salience(concepts[rows], days, value),
        sizes_of(sentences),
    )
    for brevity in (_FILLER, settings.brevity):
        order = best_draft(
            problem, Limit(sentences=length), settings.model_copy(update={"brevity": brevity})
        ).order
        if len(order) > 1:
            break
    return _with_its_sequel(dossier, [rows[k] for k in order], quoter)


def summary_rivals(
    dossier: Dossier, worth: np.ndarray, entries: Sequence[Entry], quoter: Quoter, summary: Sequence[int]
) -> list[int]:
    """The summary's sentences and others that could stand in it, in any company. No two say the same."""
    worth, told = _with_stories(worth, entries, _RIVALS)
    rows = list(dict.fromkeys([*summary, *_shortlist(worth, _concepts(dossier), told, quoter, _RIVALS)]))
    quoter.parses(rows)  # in one batch
    sound = _still_true(dossier, list(filter(quoter.reads_well, rows)), entries, quoter)
    kept: list[int] = []
    for row in (row for row in rows if row in summary or row in sound):
        if not quoter(row).needs.previous and all(repeats(quoter(row), quoter(k)) < 2 * _SAME for k in kept):
            kept.append(row)
    return kept


def _with_stories(worth: np.ndarray, entries: Sequence[Entry], most: int) -> tuple[np.ndarray, list[int]]:
    """The worth with that of the leading stories' sentences raised, and those of them that are sure to be tried."""
    worth, leading = worth.copy(), sorted(entries, key=lambda entry: (not entry.role, -entry.share))[:most]
    for entry in leading:
        share = 1 if entry.role else min((entry.share / max(leading[0].share, 1e-9)) ** 0.25, 1)
        told_as = _TOLD * share * min(entry.articles / _WELL_COVERED, 1) ** 0.6
        worth[entry.sentences[0]] = max(worth[entry.sentences[0]], told_as)
    return worth, [entry.sentences[0] for entry in leading if entry.role or entry.articles > 1]


def _latest_news(dossier: Dossier, worth: np.ndarray, entries: Sequence[Entry], quoter: Quoter) -> list[int]:
    """The best lead that reports an event after all that the main story and the outcome were told from, if any does.

    An affair often ends within a story: the morning's article has the hearing, and the evening's the verdict.
    """
    times = dossier.articles["time"].dt.epoch("s").cast(float).to_numpy()[dossier.owners]
    told = np.fmax.reduce([np.nan, *(times[entry.sentences[0]] for entry in entries if entry.role)])
    later = (dossier.sentences["position"] == 0).to_numpy() & (times >= told) & (worth >= _LATE_NEWS)
    rows = np.flatnonzero(later)[np.lexsort((-worth[later], -times[later]))][:_LATE_TRIED].tolist()
    for row in rows:
        if quoter(row).flawed or quoter(row).needs.previous or not quoter.is_borne_out(row):
            continue
        if (
            newsworthiness(quoter(row).text, dossier.language) >= 0.5
            and _as_event(quoter.parses([row])[0]) == 1
        ):
            return [row]
    return []


def _in_order(graph: Graph, sentences: Sequence[Candidate], days: np.ndarray, pillars: np.ndarray) -> Graph:
    """No step back in time or within an article. After its last pillar, a summary goes on only to a later day."""
    source, position = np.array([(sentence.source, sentence.position) for sentence in sentences]).T
    later, same_source = days > days[:, None], source == source[:, None]
    backwards = (days < days[:, None]) | (~later & same_source & (position < position[:, None]))
    if pillars.any():
        last = np.where(pillars, np.nan_to_num(days), -np.inf).argmax()
        backwards[last] |= (days <= days[last]) & ~same_source[last] & ~pillars
    return replace(graph, barred=graph.barred | backwards, unmet_opening=graph.unmet_opening * 2)


def _opening_with(graph: Graph, sentences: Sequence[Candidate], value: np.ndarray) -> Graph:
    """The best sentence that can be read first opens, and any other may follow it."""
    first = (value * [1 if not sentence.needs else 0.5 for sentence in sentences]).argmax()
    barred, chosen = graph.barred.copy(), np.arange(len(sentences)) == first
    barred[first] = chosen
    return replace(graph, barred=barred, opening=100.0 * chosen, unmet_opening=graph.unmet_opening * ~chosen)


def _with_its_sequel(dossier: Dossier, rows: list[int], quoter: Quoter) -> list[int]:
    """A sentence that no other can join goes on as its own article does."""
    if len(rows) != 1:
        return rows
    [first], owners = rows, dossier.owners
    for row in range(first + 1, min(first + 4, len(owners))):
        sequel = quoter(row)
        follows = owners[row] == owners[first] and (row == first + 1 or not sequel.needs)
        if follows and not sequel.flawed and repeats(sequel, quoter(first)) < 2 * _SAME:
            return [first, row]
    return rows


def _concepts(dossier: Dossier) -> csr_array:
    """What each sentence is about, as parts of 1: the pairs and stems that many of the storyline's articles share."""
    pairs = scaled(dossier.pairs, dossier.pair_weights * np.log(document_frequency(dossier.article_pairs)))
    stems = scaled(dossier.stems, dossier.rarity * dossier.particular / 2)
    both = hstack([pairs, stems], format="csr")
    return csr_array(both.multiply(1 / both.sum(axis=1).clip(1e-9)[:, None]))


def _shortlist(
    worth: np.ndarray, concepts: csr_array, told: Sequence[int], quoter: Quoter, size: int
) -> list[int]:
    """The `told` sentences, and then by turns the sound one with most worth that the others do not cover."""
    rivals = np.argsort(-worth, kind="stable")[:_LOOKED_AT]
    own, open_, left = concepts[rivals], np.ones(len(rivals), bool), np.ones(concepts.shape[1])
    values, judged = worth[rivals], set()
    chosen = [row for row in told if not quoter(row).flawed]
    size += len(chosen)
    while open_.any() and len(chosen) < size:
        at = int(np.where(open_, values * (own @ left), -1).argmax())
        sentence = quoter(row := int(rivals[at]))
        if sentence.needs and row not in judged:  # it competes again, for less
            values[at] *= _NEEDY ** len(sentence.needs)
            judged.add(row)
            continue
        open_[at] = False
        twins = sum(repeats(sentence, quoter(other)) >= _SAME for other in chosen)
        if row not in chosen and not sentence.flawed and not sentence.needs.previous and twins < 2:
            chosen.append(row)
            left[own.indices[own.indptr[at] : own.indptr[at + 1]]] *= 0.4
    return chosen


def _still_true(dossier: Dossier, rows: Sequence[int], entries: Sequence[Entry], quoter: Quoter) -> list[int]:
    """Only the latest development may be told in the present or the future, and no figure that has since changed."""
    latest = max((entry.day for entry in entries if entry.role and entry.day is not None), default=None)
    published, dated = dossier.sentences["published"], latest is not None
    return [
        row
        for row, syntax in zip(rows, quoter.parses(rows), strict=True)
        if not is_overtaken(dossier, row)
        and (
            not dated
            or quoter.is_headline(row)
            or (published[row] is not None and published[row] >= latest)
            or (published[row] is not None and syntax.tense == "past" and not syntax.forward)
        )
    ]


def _as_event(syntax: Syntax) -> float:
    return (1 if syntax.reports_event else _NO_EVENT) * (_LOOKS_AHEAD if syntax.forward else 1)


def _salience(concepts: csr_array, days: np.ndarray, value: np.ndarray) -> csr_array:
    """A third of a sentence's value lies in its day, so that a summary moves on to other days."""
    on_day = [[str(day if day == day else f"?{row}")] for row, day in enumerate(days)]
    parts = hstack([concepts * 2, csr_array(incidence(on_day, [])[0])], format="csr")
    return csr_array(parts.multiply(value[:, None] / 3))
