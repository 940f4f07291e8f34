import io
import re

import lxml.html
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from pypdf import PdfReader

from conspectus.document.opening import main_storylines
from conspectus.document.parts import report_document
from conspectus.formats.html import html
from conspectus.formats.markdown import as_markdown_text, markdown
from conspectus.formats.pdf import fitted_pdf
from conspectus.report.model import paragraphs_of
from conspectus.report.wording import web_address
from tests.report.hostile import MARKUP, SCRIPT, SHORT, make_hostile
from tests.report.trees import squeezed, words, written

PIECES = [*"\\`*_[]()<>|~&#$@:!-+=.1 a\n", "www.", "http://", "1. ", "&lt;", "smile", "    "]


def rendered(text):
    page = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(text)
    return lxml.html.fragment_fromstring(page, create_parent="div")


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
@example(f"{SCRIPT} {MARKUP}")
@example("1999. A year")
@example(":thumbs_up: costs US$ 5")
def test_any_text_renders_as_itself_in_markdown(text):
    escaped, line = as_markdown_text(text), " ".join(text.split())
    tree = rendered(escaped)
    assert tree.text_content().strip() == line
    assert {element.tag for element in tree.iter()} <= {"div", "p", "span"}
    assert not re.search(r"www\.|[^\\]://", escaped)
    for piece in tree.itertext():
        assert not re.search(r"@\w|#\d|:\w+:|\$.+\$(?!\d)", piece)


def test_markdown_holds_every_story_and_its_links_resolve(out, report):
    tree = rendered((out / "report.md").read_text("utf-8"))
    for story in paragraphs_of(report.sections):
        assert story.headline in tree.xpath("//strong/text()")
        assert all(sentence.text in tree.text_content() for sentence in story.sentences)
    targets = {href[1:] for href in tree.xpath("//a/@href") if href.startswith("#")}
    assert "ref-1" in targets and targets <= set(tree.xpath("//a/@id"))
    assert "|" not in tree.text_content() and not tree.xpath("//pre")


def test_a_headline_that_is_the_title_is_said_once(report):
    section = report.sections[0]
    story = paragraphs_of([section])[0]
    section.sections, section.paragraphs = [], [story]
    report.main, report.biggest = [section.id], [story.id]
    section.title = section.headline = story.headline = "Ferries run again"
    document = report_document(report)
    shown = lxml.html.fromstring(html(document)).find_class("topic")[0]
    assert shown.text_content().count("Ferries run again") == 1
    assert shown.xpath("h2/a[@class='cite']/@data-text") == [section.headline_source.text]


@pytest.mark.parametrize("outlets", [0, 6])
def test_the_ranking_is_explained_by_what_the_articles_have(report, outlets):
    report.outlets = outlets
    note = words(written(main_storylines, report)[-1].parts)
    assert note.startswith("Storylines are ranked") and ("outlets" in note) == bool(outlets)


def test_a_report_without_names_has_no_charts(report):
    report.names.items = []
    document = report_document(report)
    pdf = PdfReader(io.BytesIO(fitted_pdf(document, 20)[0]))
    for text in (html(document), markdown(document), "".join(p.extract_text() for p in pdf.pages)):
        assert "References" in text and "People, organizations" not in text


def test_markup_stays_text_in_markdown(report):
    benign = rendered(markdown(report_document(report)))
    tree = rendered(markdown(report_document(make_hostile(report))))
    assert tree.xpath("//h1")[0].text_content() == f"{SCRIPT} {MARKUP}"
    assert f"{SHORT}0" in [cell.text_content() for cell in tree.xpath("//td")]
    assert {e.tag for e in tree.iter()} <= {e.tag for e in benign.iter()} | {"span", "blockquote"}
    assert all(href.startswith("#") for href in tree.xpath("//a/@href"))


def test_the_pdf_has_contents_page_numbers_charts_and_references(out, report):
    pdf = PdfReader(out / "report.pdf")
    pages = [squeezed(page.extract_text()) for page in pdf.pages]
    assert "Contents" in pages[0] and all(squeezed(s.title) in pages[0] for s in report.sections)
    assert all(f"{n}/{len(pages)}" in page for n, page in enumerate(pages, 1))
    expected = [
        "People: share of articles",
        "Tracked names: TF-IDF",
        report.references[0].title,
        "exact copy",
    ]
    expected += [story.sentences[0].text for story in paragraphs_of(report.sections)[:3]]
    assert [text for text in expected if squeezed(text) not in "".join(pages)] == []
    assert pdf.metadata.creation_date is None


def test_the_type_shrinks_until_the_sections_fit_their_pages(report):
    for story in paragraphs_of(report.sections):
        story.sentences *= 16
    _, roomy = fitted_pdf(report_document(report), 500)
    content, taken = fitted_pdf(report_document(report), roomy - 1)
    pdf = PdfReader(io.BytesIO(content))
    starts = {e.title: pdf.get_destination_page_number(e) for e in pdf.outline if not isinstance(e, list)}
    assert taken < roomy
    assert starts["Outlets side by side"] - starts[report.sections[0].title] in (taken - 1, taken)


def test_measuring_the_body_alone_skips_only_sizes_that_do_not_fit(report, monkeypatch):
    for story in paragraphs_of(report.sections):
        story.sentences *= 16
    document = report_document(report)
    pages = fitted_pdf(document, 500)[1] - 1
    monkeypatch.setattr("conspectus.formats.pdf._CROWDED", 0)
    measured = fitted_pdf(document, pages)
    monkeypatch.setattr("conspectus.formats.pdf._CROWDED", 10**9)
    assert measured == fitted_pdf(document, pages)


def test_markup_stays_text_in_the_pdf(report):
    report = make_hostile(report)
    report.references[0].title = "\x00\u202e 新闻 🙂 " + "x" * 180
    pdf = PdfReader(io.BytesIO(fitted_pdf(report_document(report), 500)[0]))
    text = squeezed("".join(page.extract_text() for page in pdf.pages))
    assert squeezed(SCRIPT + MARKUP) in text and squeezed(SHORT) in text
    links = [note.get_object() for page in pdf.pages for note in page.get("/Annots", [])]
    assert links and not [link for link in links if "/URI" in link.get("/A", {})]


@pytest.mark.parametrize(
    "url",
    [
        *("javascript:alert(1)", " JaVaScript://x%0aalert(1)", "data:text/html,x", "file:///etc/passwd"),
        *("//a.example", "https://", "https://a.example/a b", "https://a.example/" + "x" * 9000, None),
    ],
)
def test_only_web_addresses_are_linked(url):
    assert web_address(url) is None


def test_an_address_cannot_end_its_link():
    assert web_address('https://a.example/x_(y)"<é>?q=1&r=%20') == (
        "https://a.example/x_%28y%29%22%3C%C3%A9%3E?q=1&r=%20"
    )
