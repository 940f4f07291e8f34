"""Summaries, outcomes, the list of untold storylines, an edition's day and a brief's answer, as readers get them."""

import io
import json
import re

import docx
import lxml.html
import polars as pl
import pytest

from conspectus.document.blocks import Entry, Item, Listing, Span
from conspectus.document.draft import Draft
from conspectus.document.opening import main_storylines
from conspectus.document.parts import report_document
from conspectus.document.what_changed import what_changed
from conspectus.formats.files import timeline
from conspectus.formats.html import html
from conspectus.formats.markdown import markdown
from conspectus.formats.pdf import fitted_pdf, pdf
from conspectus.formats.word import word
from conspectus.report.model import Change, Changes, Edit, Edition, NamedDay, paragraphs_of, walk
from conspectus.report.wording import anchor
from tests.browser import chromium, visit
from tests.report.page_index import packed
from tests.report.test_brief import briefed, sheets
from tests.report.test_mail import read
from tests.report.trees import every, items_under, sentences_in, words, written

OPENING = "The zeppelin line opened between the two harbours after years of delay."
CRASH = "A storm drove the first airship onto the town hall roof and injured nine."
CLOSURE = "Regulators withdrew the operating licence for good."
ASIDE = "Souvenir sellers reported brisk trade in postcards."


def sentence(report, text):
    return paragraphs_of(report.sections)[0].sentences[0].model_copy(update={"text": text, "days": []})


@pytest.fixture
def line(report):
    """The first main storyline, made into an affair of three stories. No other has a summary."""
    for _, section in walk(report.sections):
        section.summary = []
    line = next(section for _, section in walk(report.sections) if section.id == report.main[0])
    told = [
        ("Airship crashes", CRASH, "main"),
        ("Line shut", CLOSURE, "outcome"),
        ("Cards sell", ASIDE, None),
    ]
    stories = [
        line.paragraphs[0].model_copy(
            update={
                "id": f"z{n}",
                "headline": headline,
                "headline_kind": "title",
                "date": f"2025-03-1{n}",
                "role": role,
                "weight": 3 - n,
                "sentences": [sentence(report, text)],
            }
        )
        for n, (headline, text, role) in enumerate(told)
    ]
    line.paragraphs, line.beat, report.biggest = stories, False, ["z0"]
    line.summary = [sentence(report, text) for text in (OPENING, CRASH, CLOSURE)]
    return line


def forms(report):
    """The text of each format, without white space."""
    document = report_document(report)
    texts = [
        lxml.html.fromstring(html(document)).find(".//main").text_content(),
        markdown(document),
        " ".join(sheets(fitted_pdf(document, 50)[0])),
        " ".join(one.text for one in docx.Document(io.BytesIO(word(document))).paragraphs),
        read(report)[1],
    ]
    return list(map(squeezed, texts))


def squeezed(text):
    return re.sub(r"[\s\xad]", "", text)


def test_every_form_opens_a_storyline_with_its_summary_and_prints_no_sentence_twice(report, line):
    line.paragraphs[2].recalled, line.paragraphs[2].articles = True, 4
    for text in forms(report):
        assert [text.count(squeezed(one)) for one in (OPENING, CRASH, CLOSURE, ASIDE)] == [1, 1, 1, 1]
        storyline = text[text.index(squeezed(OPENING)) :]
        places = [storyline.index(squeezed(one)) for one in (OPENING, CLOSURE, "Airship crashes", ASIDE)]
        assert places == sorted(places)
        assert "recalledin4articles" in text and "Mainstory:" not in text


def test_a_headline_that_is_the_summarys_whole_sentence_is_shortened(report, line):
    line.paragraphs[0].headline, line.paragraphs[0].headline_kind = CRASH[:-1], "cut"
    story = next(one for one in every(Entry, report_document(report).blocks) if one.anchor == "story-z0")
    assert story.headline == "A storm drove the first airship onto the town hall…"
    assert story.citation and not story.prose


def test_a_summarys_sentences_are_dated_with_the_year_only_where_it_is_in_doubt(report, line):
    next(one for one in report.references if one.id == line.summary[0].article).published = "2025-03-09"
    line.summary[1].days = [NamedDay(text="Friday", date="2025-03-07")]

    def days():
        return [
            one.text.strip("[]")
            for one in every(Span, Draft(report).prose(line.summary[:2], dated=True))
            if one.look == "quiet"
        ]

    assert days() == ["reported 9 Mar", "Friday: 7 Mar"]
    report.oldest = "2024-12-30"
    assert days() == ["reported 9 Mar 2025", "Friday: 7 Mar 2025"]


def test_the_timeline_and_the_search_have_the_summary(report, line, tmp_path):
    alone = report.model_copy(update={"sections": [line]})
    assert [one["text"] for one in json.loads(timeline(alone))["summary"]] == [
        OPENING,
        CRASH,
        CLOSURE,
    ]
    texts = dict.fromkeys(("title", "lead", "day", "source", "url", "label", "story", "storyline"), pl.String)
    lists = dict.fromkeys(("outlets", "names", "phrases"), pl.List(pl.String))
    articles = pl.DataFrame(
        schema=texts
        | lists
        | {"id": pl.String, "own_link": pl.Boolean, "cased": pl.Boolean, "added": pl.Boolean}
    )
    names = pl.DataFrame(schema={"name": pl.String, "aliases": pl.List(pl.String), "articles": pl.Int64})
    file = tmp_path / "report.html"
    file.write_text(html(report_document(report), packed(articles, report, names)), "utf-8")
    with chromium() as browser, visit(browser, file) as seen:
        seen.page.fill("nav input", "zeppelin harbours")
        assert seen.page.locator("#results .storylines li p").inner_text().startswith(OPENING)


def test_storylines_that_tell_nothing_share_a_list_at_their_sections_end(report, line):
    parent = next(section for section in report.sections if line in section.sections)
    empty = {"paragraphs": [], "summary": [], "headline": None, "articles": 7}
    parent.sections[:0] = [
        line.model_copy(update=empty | {"id": key, "title": key}) for key in ("Kites", "Gliders")
    ]
    for text in forms(report):
        assert text.index(squeezed(ASIDE)) < text.index("Kites(7articles)") < text.index("Gliders(7articles)")
        assert text.count("Kites(") == 1
    document = report_document(report)
    page = lxml.html.fromstring(html(document))
    assert not page.xpath("//*[@class='heading'][contains(., 'Kites')]")
    assert page.xpath("//*[@class='rest']//*[@id='section-Kites']")
    assert '<a id="section-Kites"></a>Kites' in markdown(document)


def test_the_first_screen_gives_the_main_event_and_the_outcome(report, line):
    def first():
        return every(Item, written(main_storylines, report))[0]

    def shown():
        return [tuple(words(event).split(": ")) for event in first().lines]

    assert shown() == [("10 Mar 2025", "Airship crashes"), ("Then, 11 Mar 2025", "Line shut")]
    line.beat = True
    assert shown() == [("10 Mar 2025", "Airship crashes")]
    assert words(first().aside).startswith("Separate stories")
    line.beat, report.edits = False, [Edit(action="pin", kind="story", ids=["z2"], articles=1)]
    assert shown() == [("Pinned, 12 Mar 2025", "Cards sell")]


def test_ten_storylines_with_long_outcomes_fit_a_laptops_screen(report, line, tmp_path):
    report.main = [line.id] * 10
    for story in line.paragraphs:
        story.headline = f"{CRASH} {CLOSURE} {ASIDE}"
    (tmp_path / "report.html").write_text(html(report_document(report)), "utf-8")
    with chromium() as browser, visit(browser, tmp_path / "report.html") as seen:
        seen.page.set_viewport_size({"width": 1280, "height": 800})
        box = seen.page.locator("#main").bounding_box()
        assert box["y"] + box["height"] <= 800


def test_an_edition_opens_with_its_day_and_its_e_mail_is_that_note(report, line):
    new = [
        Change(kind="story", change="new", key=key, title="", before=0, now=1, section=line.id)
        for key in ("z1", "z2")
    ]
    report.changes, report.today = Changes(added=2, withdrawn=0, items=new), ["z1"]
    report.edition = Edition(date="2025-03-11", since="2025-03-05", previous="2025-03-10")
    *whole, note = forms(report)
    for text in (*whole, note):
        assert text.index("Today") < text.index(squeezed(CLOSURE)) < text.index("Whatchanged")
    assert note.partition("Sources")[0].count("Lineshut") == 1 and "Cardssell" in note
    assert squeezed(OPENING) not in note and all(squeezed(OPENING) in text for text in whole)
    [group] = every(Listing, written(what_changed, report))
    assert [item.head[-1].to for item in group.items] == [anchor("story", "z2")]


def test_a_brief_gives_a_storyline_by_its_summary_and_does_not_list_that_again(report, line):
    line.weight = 1e6
    brief = briefed(report, 2)
    points = items_under("Main points", brief)
    assert sentences_in(points[0]) == [OPENING, CRASH, CLOSURE]
    listed = {words(item.head) for item in points + items_under("Timeline", brief)}
    assert "Cards sell" in listed and not listed & {"Airship crashes", "Line shut"}


def test_a_brief_opens_with_the_answer_and_keeps_the_outcome_but_nothing_beside_the_query(report, line):
    report.settings["selection"]["query"], report.summary = "airship", [sentence(report, CRASH)]
    brief = briefed(report, 1)
    [text] = map(squeezed, sheets(pdf(brief)))
    assert text.index("Inshort") < text.index(squeezed(CRASH)) < text.index("Mainpoints")
    assert text.count(squeezed(CRASH)) == text.count(squeezed(CLOSURE)) == 1
    assert len(items_under("Main points", brief)) == 1
    assert not items_under("Timeline", brief) and not items_under("Other stories", brief)
