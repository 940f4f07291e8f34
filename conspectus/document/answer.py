"""An answer as a document: the question, and each quoted sentence above its article."""

from collections.abc import Iterator, Mapping
from typing import Any

from conspectus.document.blocks import Block, Document, Heading, Line, Span, Text, Title, separated
from conspectus.inputs.cleaning.plain_text import visible
from conspectus.report.wording import counted, day, days, joined, shortened, web_address


def answer_document(answer: Mapping[str, Any], language: str) -> Document:
    """From the content of answer.json."""
    question = " ".join(visible(answer["question"]).split())
    return Document(question, [Title(question), *_body(answer)], language)


def _body(answer: Mapping[str, Any]) -> Iterator[Block]:
    for sentence in answer["sentences"]:
        yield Text([Span(sentence["text"], "sentence")], "prose")
        yield Text(_article(sentence), "meta")
    if not answer["answered"]:
        yield Text(["No answer was found in these articles."], "lead")
    if answer["nearest"]:
        yield Heading("The nearest articles, which are not an answer", "label")
        yield from (Text(_article(article)) for article in answer["nearest"])
    period = answer["period"] and f" The question was taken to be about {days(*answer['period'])}."
    yield Text([f"{counted(answer['articles'], 'article')} searched.", period, _chooser(answer)], "help")


def _chooser(answer: Mapping[str, Any]) -> str | None:
    assistance = answer.get("assistant")
    if not assistance or not assistance["questions"]:
        return None
    model = f" The language model {shortened(assistance['model'], 200)}"
    return (
        f"{model} gave no usable answer."
        if assistance["fell_back"]
        else f"{model} chose among the sentences."
    )


def _article(cited: Mapping[str, Any]) -> Line:
    """One that has no link is known by its id."""
    url = web_address(cited["url"])
    facts = joined(
        shortened(cited["source"] or "", 80),
        cited["published"] and day(cited["published"]),
        None if url else f"id {shortened(cited['article'], 80)}",
    )
    title = Span(shortened(cited["title"], 200) or "Untitled", "title", url=url)
    return separated(" · ", [title, Span(facts, "verbatim") if facts else None])
