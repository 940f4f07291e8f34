"""The report's body as the editor wants it."""

from dataclasses import replace

import polars as pl

from conspectus.edits.carried import Carried, carried
from conspectus.edits.headlines import reword
from conspectus.edits.ledger import enter
from conspectus.edits.pins import Articles
from conspectus.edits.since_previous import edited_changes
from conspectus.edits.tables import can_tell, placed, redrafted, with_leads
from conspectus.edits.tree import Tree
from conspectus.edits.words import without_dropped_words
from conspectus.languages.language import Language
from conspectus.report.body import Body
from conspectus.report.model import paragraphs_of
from conspectus.report.outline import build_sections
from conspectus.report.texts import Texts
from conspectus.settings.edits import Edits


def corrected(
    body: Body,
    edits: Edits,
    pinnable: Articles,
    texts: Texts,
    before: pl.DataFrame | None,
    language: Language,
) -> tuple[Body, Carried]:
    """`before` has the articles' `earlier_places`."""
    assert not edits.file, "with_edits reads the file before the run"
    if edits == Edits():
        return body, Carried()
    tree = Tree(body.drafts.outline, body.drafts.stories)
    ledger = enter(edits, tree, pinnable)
    reported = placed(body.reported, tree)
    drafts = redrafted(body.drafts, tree, reported, language)
    for key, edit in ledger.of("pin").items():
        if not can_tell(drafts, tree, key):
            ledger.made.remove(edit)
            ledger.warn("pin", key, "it has no article of its own to tell it by")
    pinned = list(ledger.of("pin"))
    # A story that was told in the words of a dropped story's article is told afresh.
    were_told = [tree.current_id(story.id) for story in paragraphs_of(body.sections)]
    chosen = [edit.article for edit in ledger.made if edit.article]
    drafts = with_leads(
        replace(drafts, outline=tree.outline(pinned)), tree, reported, were_told + pinned, chosen, texts
    )
    sections = build_sections(drafts, reported, body.volume, body.earlier, texts, language)
    told = {story.id for story in paragraphs_of(sections)}
    for edit in [*ledger.of("rename").values(), *ledger.of("note").values()]:
        if edit.kind == "story" and (key := edit.ids[0]) not in told:
            ledger.made.remove(edit)
            ledger.warn(edit.action, key, "this report has no room for the story; pin it to have it told")
    renamed = {key: edit.text for key, edit in ledger.of("rename").items() if edit.text}
    reword(sections, body.sections, renamed, tree, reported, texts)
    changes = body.changes and body.changes.model_copy(
        update={
            "items": edited_changes(
                body.changes.items, edits, tree, sections, body.sections, reported, before
            )
        }
    )
    articles = without_dropped_words(placed(body.articles, tree))
    edited = Body(
        articles, reported, drafts, sections, changes, body.volume, body.earlier, ledger.made, ledger.warnings
    )
    return edited, carried(edits, ledger)
