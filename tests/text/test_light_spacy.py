import subprocess
import sys

import pytest

from conspectus.languages.english import ENGLISH
from conspectus.models import Models
from conspectus.models.spacy_pipelines import PARSER, load_spacy, spacy_location

LEAN = """
import sys
from conspectus.languages.english import ENGLISH
from conspectus.models.light_spacy import import_spacy_without_torch

ENGLISH.stop_words
print("spacy" in sys.modules)
import_spacy_without_torch()
print("spacy" in sys.modules, "torch" in sys.modules)

from conspectus.models.spacy_pipelines import PARSER
from conspectus.models import Models
from conspectus.models.spacy_pipelines import load_spacy

print(load_spacy(Models().spacy, PARSER)("The ferry sank.")[2].lemma_, "torch" in sys.modules)
import torch

print(torch.ones(2).sum().item())
"""


def test_the_stop_words_are_those_that_spacy_exports():
    from spacy.lang.en.stop_words import STOP_WORDS

    assert ENGLISH.stop_words == STOP_WORDS | {"said", "says", "mr", "mrs", "ms"}


@pytest.mark.parametrize("components", [("tok2vec", "tagger"), PARSER, ("ner",), ("senter",)])
def test_pipelines_that_share_one_load_annotate_as_separate_ones_do(components):
    name, text = Models().spacy, "Mr. Okafor can't say why the ferry sank off Lagos. Twelve were rescued."
    shared, separate = load_spacy(name, components), load_spacy(str(spacy_location(name)), components)
    assert shared.vocab is load_spacy(name, ("ner",)).vocab is not separate.vocab
    assert shared.pipe_names == separate.pipe_names
    assert shared(text).to_json() == separate(text).to_json()


@pytest.mark.slow
def test_spacy_parses_without_torch_which_can_be_imported_afterwards():
    pytest.importorskip("torch")
    done = subprocess.run([sys.executable, "-c", LEAN], capture_output=True, text=True, check=True)
    assert done.stdout.splitlines() == ["False", "True False", "sink False", "2.0"]
