"""A JADS folder with random weights, for tests that need only its form."""

from conspectus.jads.generation import LIMITS_FILE
from conspectus.jads.model import write_start
from conspectus.jads.tokens import Limits
from conspectus.settings.jads import Model


def write_tiny_jads(folder):
    write_start(Model(name="tiny"), folder)
    (folder / LIMITS_FILE).write_text(Limits(topics=3, input_tokens=240, output_tokens=24).model_dump_json())
    return folder
