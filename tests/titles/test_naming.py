from functools import partial

import polars as pl
import pytest

from conspectus import name_groups
from conspectus.analysis.headings.choice import chosen_options
from conspectus.analysis.headings.groups import offers_for, options_for
from conspectus.analysis.headings.members import Group, Member
from conspectus.analysis.headings.options import Option, distinct
from conspectus.annotate.words import stems
from conspectus.errors import InputError
from conspectus.languages.english import ENGLISH
from conspectus.models.encoder import sentence_vectors
from conspectus.settings.models import Models

TOWNS = ["Alby", "Brent", "Corby", "Dalton", "Epsom", "Frome"]


def about(*templates):
    return [template.format(town) for template in templates for town in TOWNS]


FOOTBALL = about("A striker scored a late goal for {} as the goalkeeper slipped in the football match.")
TENNIS = about("The top seed won the tennis final at {} in straight sets after a tie-break.")
WAR = about("Rebel fighters in Zubria attacked the army, and troops answered with shelling near {}.")
KILNS = about("A glaze kiln was cracked in {}.", "In {} they relined the glaze kiln.")
WHEELS = about("The kick wheels of {} are loose.", "Potters oil their kick wheels in {}.")


def options(*, outlets=(), earlier=None, keep=0.75, beat=False, **groups):
    read = {key: Group([Member(text, ENGLISH) for text in texts], beat) for key, texts in groups.items()}
    encode = partial(sentence_vectors, model=Models().vectors)
    offers = offers_for(read, Models(), encode, ENGLISH, outlets=outlets, earlier=earlier, keep=keep)
    rows = [(key, one.text, one.kind, offer.kept) for key, offer in offers.items() for one in offer.options]
    offered = pl.DataFrame(rows, ["cluster", "title", "kind", "kept"], orient="row")
    chosen = chosen_options(pl.DataFrame({"cluster": list(read), "section": False}), offered, [], ENGLISH)
    return dict.fromkeys(read) | {key: Option(text, 0, kind) for key, text, kind, *_ in chosen.rows()}


def named(**arguments):
    return {key: option.text if option else "" for key, option in options(**arguments).items()}


def test_a_specialist_subject_is_named_by_its_own_phrase():
    kilns, wheels = name_groups([KILNS, WHEELS])
    assert "kiln" in kilns.lower()
    assert "wheels" in wheels.lower()


def test_a_heading_has_only_the_words_of_its_own_group():
    groups = [FOOTBALL, TENNIS, WAR, KILNS]
    for heading, texts in zip(name_groups(groups), groups, strict=True):
        assert stems(heading, ENGLISH)
        assert set(stems(heading, ENGLISH)) <= set(stems(" ".join(texts), ENGLISH))
        assert heading[0].isupper()


def test_a_name_that_few_texts_hold_heads_nothing():
    assert not any(town in heading for heading in name_groups([WAR, KILNS]) for town in TOWNS)


def test_what_all_groups_share_does_not_stand_for_one():
    groups = [[f"{text} It angered the Potters Guild." for text in group] for group in (KILNS, WHEELS)]
    kilns, wheels = name_groups(groups)
    assert "kiln" in kilns.lower()
    assert "wheels" in wheels.lower()


def test_headings_differ_even_for_equal_or_empty_groups():
    names = name_groups([KILNS, KILNS, KILNS, [], [""], ["the of"]])
    assert len({name.casefold() for name in names}) == 6
    assert "kiln" in names[0].lower()
    assert names[3] == "Miscellaneous"


def test_no_groups_have_no_headings():
    assert name_groups([]) == []


def test_an_affair_is_named_by_who_and_what():
    filed = about(
        "Oilco filed for bankruptcy on Sunday, and its refinery in {} stays open.",
        "Creditors of Oilco met in {} after the bankruptcy, lawyers said.",
    )
    assert name_groups([filed, WAR, TENNIS])[0] == "Oilco bankruptcy"


def test_a_beat_is_named_as_a_theme():
    crashes = [
        "A cargo plane crashed on landing in Alby, killing two pilots.",
        "Investigators found the flight recorder of a jet that fell into the sea.",
        "An airliner skidded off the runway at Corby and caught fire.",
        "Four died when a light aircraft hit a hillside in fog.",
    ]
    heading = options(crashes=crashes, sport=FOOTBALL, beat=True)["crashes"]
    assert heading.kind == "taxonomy"
    assert heading.text in ("Air accidents", "Aviation news")


def test_titles_in_capitals_do_not_set_the_spelling():
    group = Group([Member(text, ENGLISH, "GLAZE KILN CRACKS AGAIN") for text in KILNS])
    encode = partial(sentence_vectors, model=Models().vectors)
    assert options_for([group], Models(), encode, ENGLISH)[0][0].text == "glaze kiln"


@pytest.mark.parametrize("language", ["de", "German", None])
def test_german_groups_are_named_by_their_nouns(language):
    strike = about("Der Streik der Lokführer legt in {} den Verkehr lahm.")
    flood = about("Das Hochwasser an der Elbe hat in {} viele Keller überflutet.")
    first, second = name_groups([strike, flood], language=language)
    assert "Streik" in first
    assert "Hochwasser" in second


def test_headings_that_could_be_confused_are_kept_apart():
    ranked = [["Trump's travel ban"], ["travel ban", "visa rules"], ["Travel bans"]]
    assert distinct(ranked, ENGLISH)[:2] == ["Trump's travel ban", "Visa rules"]


@pytest.mark.parametrize("groups", [["one text", "another"], [[1, 2]], [None]])
def test_what_is_no_list_of_texts_is_refused(groups):
    with pytest.raises(InputError, match=r"groups\[0\]"):
        name_groups(groups)


@pytest.mark.parametrize("outlet", ["Kiln Gazette", "www.kilnwire.example"])
def test_an_outlet_names_nothing(outlet):
    name = "Kiln Gazette" if " " in outlet else "Kilnwire"
    credited = [
        f"Potters told {name} of a crack in the chimney at {town}, {name} has learned." for town in TOWNS
    ]
    assert name not in named(kilns=credited, war=WAR, outlets=[outlet])["kilns"]


def test_a_date_names_nothing():
    dated = [f"On Monday, March 3, {text}" for text in KILNS]
    assert not {"Monday", "March"} & set(name_groups([dated, WAR])[0].replace(",", "").split())


def test_an_earlier_heading_stays_while_it_fits():
    first = options(sport=KILNS * 2 + WHEELS, war=WAR)
    drifted = {"sport": WHEELS * 2 + KILNS, "war": WAR}
    assert named(**drifted)["sport"] != first["sport"].text
    assert named(**drifted, earlier=first)["sport"] == first["sport"].text
    assert named(**drifted, earlier=first, keep=1)["sport"] != first["sport"].text


def test_an_earlier_heading_goes_with_the_texts_that_held_its_words():
    first = options(one=KILNS, two=WAR)
    later = named(one=WHEELS, two=WAR, earlier=first, keep=0)
    assert "kiln" not in later["one"].lower()
    assert later["two"] == first["two"].text


def test_a_new_group_does_not_take_the_heading_of_an_old_one():
    first = options(old=KILNS, war=WAR)
    later = named(new=KILNS, old=KILNS, war=WAR, earlier=first)
    assert later["old"] == first["old"].text != later["new"]


def test_a_name_is_not_pieced_together_from_other_names():
    famine = about(
        "Famine has spread from South Sudan across East Africa, a charity in {} says.",
        "Aid for the famine in South Sudan is held up, and Africa waits, {} heard.",
    )
    group = Group([Member(text, ENGLISH) for text in [*famine, "Grain came from South Africa."]])
    encode = partial(sentence_vectors, model=Models().vectors)
    (found,) = options_for([group], Models(), encode, ENGLISH)
    assert "South Sudan" in [option.text for option in found]
    assert "South Africa" not in [option.text for option in found]
