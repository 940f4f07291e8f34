import pytest

from conspectus.models import load_spacy
from conspectus.settings.models import Models
from conspectus.titles.cut import PARSER


@pytest.fixture(scope="session")
def nlp():
    return load_spacy(Models().spacy, PARSER)
