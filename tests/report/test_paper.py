"""Printing the page, in Chromium."""

import polars as pl
import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from conspectus.document.parts import report_document
from conspectus.formats.html import html
from conspectus.report.model import Change, Changes
from tests.browser import chromium, visit
from tests.report.page_index import index_table, packed


@pytest.fixture(scope="module")
def browser(published):
    with chromium() as opened:
        yield opened


def printed(page, folder):
    page.pdf(path=folder / "printed.pdf")
    return "".join("".join(sheet.extract_text().split()) for sheet in PdfReader(folder / "printed.pdf").pages)


def test_a_list_of_articles_is_printed_whole_and_is_as_it_was_afterwards(
    browser, published, report, tmp_path
):
    made = published[1]
    outlets = pl.Series([[f"Paper{n % 20}x"] for n in range(135)])
    table = pl.concat([index_table(made)] * 2).head(135)
    table = table.with_columns(title=pl.format("Item{}x", pl.int_range(pl.len())), outlets=outlets)
    page = html(report_document(report), packed(table, report, made.table("assemble", "names")))
    (tmp_path / "report.html").write_text(page, encoding="utf-8")
    with visit(browser, f"{(tmp_path / 'report.html').as_uri()}#all=1") as seen:
        expect(seen.page.locator("#listed > li")).to_have_count(100)
        expect(seen.page.get_by_text("and 8 more", exact=True)).to_be_visible()
        text = printed(seen.page, tmp_path)
        assert [text.count(f"Item{n}x") for n in range(135)] == [1] * 135
        assert all(f"Paper{n}x" in text.partition("Item")[0] for n in range(20)) and "and8more" not in text
        expect(seen.page.locator("#listed > li")).to_have_count(100)
        expect(seen.page.locator("#finder details[open]")).to_have_count(0)
    assert seen.errors == []


@pytest.mark.parametrize("script", [True, False])
def test_what_changed_is_printed_unfolded(browser, report, tmp_path, script):
    gone = {"kind": "topic", "change": "fading", "before": 30, "now": 0}
    items = [Change(key=f"t{n}x", title=f"Gone{n}x", **gone) for n in range(41)]
    report.changes = Changes(added=12, withdrawn=0, items=items)
    (tmp_path / "report.html").write_text(html(report_document(report)), encoding="utf-8")
    with visit(browser, tmp_path / "report.html", java_script_enabled=script) as seen:
        text = printed(seen.page, tmp_path)
    assert all(item.title in text for item in items) and "38more" not in text
