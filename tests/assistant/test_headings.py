import json

import pytest

from conspectus.assistant.decisions import decide
from conspectus.assistant.memory import carried_on, for_model, remembered
from conspectus.assistant.questions import Candidate, Question
from conspectus.languages import LANGUAGES
from conspectus.languages.english import ENGLISH

TRAMS = [
    "Tram drivers strike\nThe 400 drivers of Averil went on strike for a 5% rise, said Mara Lindqvist.",
    "Talks on the strike fail\nThe mayor, Tomas Berg, offered 3 million crowns in the talks on pay and fraud.",
]
OTHERS = ["Storm hits Dunmarrow\nThe dispute cost two lives, dozens of boats and a billion, said Ida Holm."]


def question(part, texts, **fields):
    return Question(kind="heading", part=part, candidates=[Candidate("", "")], evidence=texts, **fields)


def proposed(heading, taken=()):
    questions = [question("trams", TRAMS), question("storm", OTHERS)]
    return decide(questions, [json.dumps({"heading": heading}), None], ENGLISH, taken)[0]


@pytest.mark.parametrize(
    "heading",
    [
        "Averil tram strike",
        "Tram Strike Talks",
        "Drivers' pay dispute",
        "Berg’s offer of 3 million",
        "5% pay rise",
    ],
)
def test_a_heading_in_the_articles_words_or_in_ordinary_ones_is_taken(heading):
    assert proposed(heading).chosen == [heading]


@pytest.mark.parametrize(
    "heading",
    [
        *(
            "Strike in Paris",
            "strike in paris",
            "Dunmarrow tram strike",
            "Mara Berg on strike",
            "Strike at Boat Lives",
            "Strike in Аveril",
        ),
        *("500 drivers strike", "40 drivers strike", "3% pay rise", "$400 pay rise", "Two drivers strike"),
        *("Dozens of drivers strike", "Offer of 3 billion", "Offer of 400 million", "½ of drivers strike"),
        *(
            "<b>Tram strike</b>",
            "[Tram](strike)",
            "*Tram* strike",
            "Tram.strike",
            "-Tram strike",
            "=Tram strike",
        ),
        *("Tram\nstrike", "Tram\u202estrike", "Tram\x1b strike", "Tram strike 🚋", "strike " * 11, "…"),
    ],
)
def test_an_invented_name_or_figure_and_anything_but_words_is_refused(heading):
    assert (proposed(heading).chosen, proposed(heading).fault) == ([], "refused")


def test_no_two_parts_get_one_heading():
    assert proposed("Tram strike", [("storm", "Tram Strike")]).fault == "refused"
    assert proposed("Tram strike", [("trams", "Tram Strike")]).fault is None


def test_in_another_language_every_word_must_be_the_articles_own():
    questions = [question("a", ["Die Fahrer streiken seit Montag"]), question("b", ["Es gab zwei Tote"])]
    for heading, fault in (("Fahrer streiken", None), ("Zwei Fahrer streiken", "refused")):
        assert decide(questions, [json.dumps({"heading": heading}), None], LANGUAGES["de"])[0].fault == fault


def test_a_heading_is_carried_on_only_while_its_own_articles_have_its_words():
    before = question("trams", TRAMS, place="p", state="monday")
    memory = remembered([(before, proposed("Strike and fraud"))], "model")

    def settled(texts, model="model"):
        questions = carried_on([question("trams", texts, place="p", state="tuesday")], memory, ENGLISH)
        return for_model(questions, model)[0].settled

    assert settled([*TRAMS, "More on the strike"]).chosen == ["Strike and fraud"]
    assert settled(TRAMS[:1]) is None
    assert settled(TRAMS, "another") is None
