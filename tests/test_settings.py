from pathlib import Path

import pytest

from conspectus.errors import InputError
from conspectus.settings import Settings
from conspectus.settings.load import described_fields, load_settings
from conspectus.settings.reference import reference


def test_flags_beat_set_which_beats_the_file(tmp_path):
    (tmp_path / "mine.yaml").write_text("seed: 1\ntopics: {k: 3}\nreport: {pages: 4}\n", encoding="utf-16")
    settings = load_settings(Settings, str(tmp_path / "mine.yaml"), ["seed=2", "topics.k = 5"], {"seed": 7})
    assert (settings.seed, settings.topics.k, settings.report.pages) == (7, 5, 4)


def test_set_keeps_text_as_text_and_splits_lists():
    assignments = ["columns.text=no", "report.title=[Draft] Q1: 2024", "entities.track=Acme, Globex Corp"]
    settings = load_settings(Settings, None, assignments)
    assert (settings.columns.text, settings.report.title) == ("no", "[Draft] Q1: 2024")
    assert list(settings.entities.track) == ["Acme", "Globex Corp"]


@pytest.mark.parametrize(
    ("assignment", "message"),
    [
        ("k=5", r"did you mean topics\.k"),
        ("topics.k", "key=value"),
        ("summarize.ratio=nan", r"summarize\.ratio"),
        ("nightly.timezone=Mars", "IANA"),
    ],
)
def test_a_bad_setting_is_named(assignment, message):
    with pytest.raises(InputError, match=message):
        load_settings(Settings, None, [assignment])


def test_the_shipped_configurations_load():
    assert load_settings(Settings, "paper").topics.text == "summaries"
    assert load_settings(Settings, "nightly").nightly.window == 14


def test_every_setting_is_described_and_the_reference_is_current():
    assert all(field.description for _, field in described_fields(Settings))
    assert (Path(__file__).parents[1] / "docs/settings.md").read_text() == reference()
