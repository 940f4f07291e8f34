"""An answer as its reader gets it: as data, as text, in a notebook and as files."""

import html
import json
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from conspectus.analysis.answers.answer import Answer as Chosen
from conspectus.analysis.answers.archive import Found
from conspectus.assistant.decisions import warnings_of
from conspectus.document.answer import answer_document
from conspectus.errors import InputError
from conspectus.formats.html import fragment
from conspectus.formats.markdown import markdown
from conspectus.formats.page import TEMPLATES, render_page
from conspectus.formats.plain import plain
from conspectus.questions.contents import Contents
from conspectus.report.model import Assistance
from conspectus.series.output import write_files, write_record
from conspectus.series.ownership import ANSWER_FILES, check_names
from conspectus.series.series import check_output
from conspectus.store.artifact import FORMAT, checksum
from conspectus.store.folder import Folder


class Answer:
    """The sentences that answer a question. It prints as text, and a notebook shows it as its page."""

    def __init__(
        self,
        question: str,
        chosen: Chosen,
        contents: Contents,
        modified: Mapping[str, str | None],
        saved: Callable[[str], None] | None,
        assistance: Assistance | None = None,
    ) -> None:
        self.json: dict[str, Any] = {
            "format": FORMAT,
            "question": question,
            "answered": chosen.answered,
            "sentences": [
                {"text": one.text, "start": one.start, "end": one.end, **_cited(one.article)}
                for one in chosen.sentences
            ],
            "nearest": [] if chosen.answered else list(map(_cited, chosen.nearest)),
            "period": chosen.period and [day.isoformat() for day in chosen.period],
            "articles": sum(volume.items for volume in contents.volumes),
            "warnings": contents.warnings,
        }
        """The content of answer.json."""
        if assistance:
            self.json["warnings"] = [*contents.warnings, *warnings_of(assistance)]
            self.json["assistant"] = assistance.model_dump()
        self.document = answer_document(self.json, contents.language)
        shown = {one["article"]: one["published"] for one in (*self.json["sentences"], *self.json["nearest"])}
        self._shown = [{"id": key, "published": day, "modified": modified[key]} for key, day in shown.items()]
        self._saved = saved

    def save(self, folder: str | Path) -> None:
        """Write answer.json, answer.html and answer.md to a folder or URL, and run.json last."""
        out = answer_folder(folder)
        if self._saved:
            self._saved(out.url)
        texts = (json.dumps(self.json, indent=1) + "\n", self._page(), markdown(self.document))
        files = {name: text.encode() for name, text in zip(ANSWER_FILES, texts, strict=True)}
        checksums = {name: checksum(content) for name, content in files.items()}
        write_files(out, checksums, files.__getitem__)
        write_record(out, {"out": out.url, "answer": {"shown": self._shown}, "files": checksums})

    def __repr__(self) -> str:
        return plain(self.document)

    def _repr_html_(self) -> str:
        # In a frame of its own, a notebook does not take the text between two dollar signs for mathematics.
        return (
            '<iframe title="Answer" sandbox="allow-popups allow-popups-to-escape-sandbox" '
            f'style="width: 100%; height: 520px; border: 0" srcdoc="{html.escape(self._page())}"></iframe>'
        )

    def _page(self) -> str:
        return render_page(
            TEMPLATES / "answer.html",
            title=self.document.title,
            language=self.document.language,
            content=fragment(self.document.blocks),
        )


def answer_folder(location: str | Path) -> Folder:
    """Refuses one in which an answer would replace another kind of result, or a file of the user's."""
    folder = Folder(location)
    if folder.fs.isfile(folder.path()):
        raise InputError(f"--out {folder.url} is a file; name a folder")
    check_output(folder, "answer")
    check_names(folder, ANSWER_FILES)
    return folder


def _cited(article: Found) -> dict[str, str | None]:
    return {
        "article": article.id,
        "title": article.title,
        "source": article.source or None,
        "published": article.published,
        "url": article.url,
    }
