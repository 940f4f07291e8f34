"""The telling as the model's decisions have it. Every sentence is still one that the digest stage offered."""

from collections.abc import Sequence

import polars as pl

from conspectus.analysis.storylines.plan import ANSWER
from conspectus.assistant.questions import Question
from conspectus.assistant.report_questions import SENTENCE_KEY, Offer
from conspectus.report.model import Decision

Decided = Sequence[tuple[Question, Decision]]


def chosen_tables(
    decided: Decided, offer: Offer, stories: pl.DataFrame, outline: pl.DataFrame
) -> dict[str, pl.DataFrame]:
    """`sentences`, `leads` and `summaries` as the digest stage has them, the `strays`, and the storylines' `scores`."""
    strays = [article for _, decision in _of("stray", decided) for article in decision.chosen]
    sentences = _retold(_of("stories", decided), offer, stories, strays)
    leads = pl.concat([offer.leads, offer.spare_leads]).filter(~pl.col("id").is_in(strays))
    scores = dict(outline.select("id", "score").rows())
    for question, decision in _of("leading", decided):
        rivals = sorted((key for key, _ in question.candidates), key=lambda key: -scores[key])
        scores |= _handed_out([scores[key] for key in rivals], [*decision.chosen, *rivals])
    return {
        "sentences": sentences,
        "leads": leads.join(sentences, on="story", how="semi", maintain_order="left"),
        "summaries": _summaries(_of("summary", decided), offer, strays),
        "strays": pl.DataFrame({"id": strays}, {"id": pl.String}),
        "scores": outline.select("id").with_columns(
            score=pl.Series(scores.values(), dtype=outline["score"].dtype)
        ),
    }


def _of(kind: str, decided: Decided) -> Decided:
    return [
        (question, decision) for question, decision in decided if decision.kind == kind and decision.chosen
    ]


def _handed_out(weights: Sequence[float], order: Sequence[str]) -> dict[str, float]:
    """The same weights in the model's order, so that every list and brief that goes by weight follows it."""
    return dict(zip(dict.fromkeys(order), sorted(weights, reverse=True), strict=False))


def _retold(decided: Decided, offer: Offer, stories: pl.DataFrame, strays: Sequence[str]) -> pl.DataFrame:
    """What an edition owes its reader keeps its place. Places that the model leaves open go the built-in way."""
    openers, sentences = offer.openers(stories), _without(strays, offer)
    tellable = set(sentences["story"])
    gains = dict(offer.sentences.select("story", "gain").rows())
    roles = dict(offer.sentences.select("story", "role").rows())
    for question, decision in decided:
        rivals = openers.filter(pl.col("story").is_in([key for key, _ in question.candidates]))
        told, owed = rivals.filter("told")["story"], rivals.filter("told", "owed")["story"]
        order = [key for key in dict.fromkeys([*decision.chosen, *rivals["story"]]) if key in tellable]
        seated = list(dict.fromkeys([*(key for key in owed if key in tellable), *order]))[: len(told)]
        gains |= _handed_out([gains.pop(key) for key in told], [key for key in order if key in seated])
    gains = {story: gain for story, gain in gains.items() if story in tellable}
    changed = [decision.part for _, decision in decided]
    changed += openers.filter("told", pl.col("id").is_in(strays))["storyline"].to_list()
    for storyline in dict.fromkeys(changed):
        own = openers.filter(storyline=storyline)
        days = dict(own.select("story", pl.col("day").fill_null(0)).rows())
        if not gains.keys() & days.keys():  # a storyline does not fall silent for its stray
            sentences = sentences.vstack(offer.sentences.filter(story=own["story"][0]))
            gains[own["story"][0]] = own["gain"][0]
        main = max((story for story in gains if story in days), key=gains.__getitem__)
        for story, day in days.items():
            roles[story] = "outcome" if roles.get(story) == "outcome" and day > days[main] else None
        roles[main] = "main"
    story = pl.col("story")
    return sentences.filter(story.is_in(list(gains))).with_columns(
        gain=story.replace_strict(gains, default=None, return_dtype=pl.Float64),
        role=story.replace_strict(roles, default=None, return_dtype=pl.String),
    )


def _without(strays: Sequence[str], offer: Offer) -> pl.DataFrame:
    """All stories' sentences. One that quotes a stray is told by another article's lead, if it has any."""
    sentences, astray = pl.concat([offer.sentences, offer.spare_sentences]), pl.col("id").is_in(strays)
    struck = sentences.filter(astray.any().over("story")).unique("story", keep="first", maintain_order=True)
    leads = pl.concat([offer.leads, offer.spare_leads]).filter(~astray).unique("story", keep="first")
    retold = struck.select("story", "day", "gain", "role").join(
        leads.drop("day"), on="story", maintain_order="left"
    )
    return pl.concat([sentences.filter(~astray.any().over("story")), retold.select(sentences.columns)])


def _summaries(decided: Decided, offer: Offer, strays: Sequence[str]) -> pl.DataFrame:
    """In the order of time, but for a query's answer, which opens with its main point."""
    summaries = offer.summaries.filter(~pl.col("id").is_in(strays))
    for question, decision in decided:
        in_time = [key for key, _ in question.candidates if key in decision.chosen]
        keys = pl.DataFrame({"key": decision.chosen if decision.part == ANSWER else in_time})
        own = offer.spare_summaries.filter(~pl.col("id").is_in(strays), storyline=decision.part)
        chosen = keys.join(own.with_columns(key=SENTENCE_KEY), on="key", maintain_order="left").drop("key")
        if chosen.height:
            summaries = summaries.filter(pl.col("storyline") != decision.part).vstack(chosen)
    return summaries
