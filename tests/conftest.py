"""Fixtures that every part of the suite shares."""

import os
from pathlib import Path

import pytest
from hypothesis import settings

os.environ.update(DO_NOT_TRACK="1", HF_HUB_DISABLE_TELEMETRY="1", AWS_EC2_METADATA_DISABLED="true")

settings.register_profile("seeded", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data() -> Path:
    """The folder of real corpora."""
    folder = os.environ.get("CONSPECTUS_TEST_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("CONSPECTUS_TEST_DATA does not name the folder of corpora")
    return Path(folder).resolve()
