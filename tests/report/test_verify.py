import polars as pl
import pytest

from conspectus.errors import RunError
from conspectus.report.model import paragraphs_of
from conspectus.report.verify import verify
from conspectus.stages import publish
from conspectus.store.artifact import Job, Output


@pytest.fixture
def texts(out):
    return dict(
        pl.read_parquet(out / "articles.parquet").filter(status="reported").select("id", "text").rows()
    )


def first_story(report):
    return paragraphs_of(report.sections)[0]


@pytest.mark.parametrize(
    ("part", "field", "value", "message"),
    [
        (lambda r: r.counts, "duplicate", 9, "83 articles were read but 91 are accounted for"),
        (lambda r: r.sections[0], "articles", 0, "76 articles are reported but the sections hold"),
        (lambda r: first_story(r).sentences[0], "text", "Nobody wrote this.", "a sentence differs"),
        (lambda r: first_story(r).sentences[0], "end", 10**6, "a sentence differs"),
        (lambda r: first_story(r).sentences[0], "article", "recalled", "recalled is cited but not reported"),
        (lambda r: first_story(r).headline_source, "start", 3, "a sentence differs"),
        (first_story, "headline", "Martians deny everything", "is not cut from its source sentence"),
        (first_story, "headline_source", None, "is not cut from its source sentence"),
        (lambda r: r.sections[0], "headline", "Martians deny everything", "is not cut from its source"),
    ],
)
def test_a_report_without_its_evidence_is_refused(report, texts, part, field, value, message):
    verify(report, texts)
    setattr(part(report), field, value)
    with pytest.raises(RunError, match=message):
        verify(report, texts)


def test_the_stage_publishes_no_altered_sentence(published, report, settings):
    out, made = published
    first_story(report).sentences[0].text += " And more."
    files = {file.name: file for file in out.glob("*.parquet")} | {
        "report.json": report.model_dump_json().encode()
    }
    altered = made.store.commit(Job("assemble", 0), Output(files=files))
    with pytest.raises(RunError, match="was not published"):
        publish.STAGE.run(made.store, {**made.refs, "assemble": [altered]}, settings)
