"""How well a phrase, or a theme, says what a group of English news texts is about.

`training/headings.py` fits the weights: for each kind, the chances that it is printed and that it misleads.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from importlib.resources import files
from itertools import islice
from math import exp, log
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from conspectus.analysis.headings.candidates import Candidate, Embed, candidates, happenings_by
from conspectus.analysis.headings.members import Group, keys_of
from conspectus.analysis.headings.options import Kind, Option
from conspectus.analysis.headings.phrases import are_noun_phrases
from conspectus.analysis.topics.bags import unit
from conspectus.languages.english import ENGLISH
from conspectus.models.encoder import Encoder

if TYPE_CHECKING:
    from spacy.language import Language as Spacy

WEIGHTS = Path(__file__).with_name("proposals.json")
Weights = Mapping[str, Mapping[str, Mapping[str, float]]]
THEME = "theme:"
"""Starts the name of a feature that stands for one theme, which may be apt to be overused."""
_ONE_EVENT, _WILL_DO = 0.6, 0.5
"""Texts that are so alike share a headline, which is better than an option of less merit than this."""
_GISTS, _LONGER, _SINGLE, _THEMES = 12, 6, 2, 3
_ONE_WORD = 0.1
"""A bare name such as "Syria" is seldom false, but says nothing of what happened."""
_HARM = 0.7
"""What a heading that misleads costs, where one that is printed earns 1."""


class Proposal(NamedTuple):
    text: str
    kind: Kind
    features: dict[str, float]


class Theme(NamedTuple):
    name: str
    description: str
    broad: bool


def news_options(
    groups: Sequence[Group],
    telling: Sequence[Mapping[str, float]],
    encode: Encoder,
    embed: Embed,
    tagger: "Spacy",
    earlier: Sequence[str],
) -> list[list[Option]]:
    """Each group's options, best first. `embed` gives static word vectors. An `earlier` heading is always weighed."""
    found = proposals(groups, telling, encode, embed, tagger, earlier)
    return list(map(_ranked, groups, found))


def _ranked(group: Group, found: Sequence[Proposal]) -> list[Option]:
    one_event = group.can_take_headline and all(one.features["cohesion"] >= _ONE_EVENT for one in found)
    options = [weighed(proposal, _shipped()) for proposal in found]
    good = [option for option in options if option.merit >= _WILL_DO or not one_event]
    return sorted(good, key=lambda option: (-round(option.merit, 3), option.text))


def weighed(proposal: Proposal, weights: Weights) -> Option:
    def chance(own: Mapping[str, float]) -> float:
        return 1 / (
            1
            + exp(
                -own["intercept"] - sum(own.get(name, 0) * value for name, value in proposal.features.items())
            )
        )

    printed, misleads = (chance(weights[proposal.kind][verdict]) for verdict in ("printed", "misleads"))
    merit = (printed + _HARM * (1 - misleads)) / (1 + _HARM) - _ONE_WORD * proposal.features.get("single", 0)
    return Option(proposal.text, max(merit, 0), proposal.kind, misleads)


def proposals(
    groups: Sequence[Group],
    telling: Sequence[Mapping[str, float]],
    encode: Encoder,
    embed: Embed,
    tagger: "Spacy",
    earlier: Sequence[str],
) -> list[list[Proposal]]:
    happenings = happenings_by(embed)
    found = [candidates(*own, happenings) for own in zip(groups, telling, earlier, strict=True)]
    verdicts = iter(are_noun_phrases([one.phrase for own in found for one in own], tagger))
    found = [
        _shortlist([one for one in own if next(verdicts)], last)
        for own, last in zip(found, earlier, strict=True)
    ]
    gists = iter(encode([member.gist for group in groups for member in group.members[:_GISTS]]))
    phrases = iter(encode([one.phrase.text for own in found for one in own]))
    themes = encode(theme_descriptions())
    proposed = []
    for group, own, last in zip(groups, found, earlier, strict=True):
        members = np.array(list(islice(gists, min(len(group.members), _GISTS))))
        proposed.append(
            [
                Proposal(one.phrase.text, "phrase", one.features | _nearness(group, members, next(phrases)))
                for one in own
            ]
            + list(_theme_proposals(group, members, themes, last))
        )
    return proposed


def _shortlist(found: Sequence[Candidate], earlier: str) -> list[Candidate]:
    longer = [one for one in found if not one.features["single"]]
    best = [*longer[:_LONGER], *[one for one in found if one.features["single"]][:_SINGLE]]
    return [one for one in found if one in best or one.phrase.text.lower() == earlier.lower()]


def _theme_proposals(
    group: Group, members: np.ndarray, vectors: np.ndarray, earlier: str
) -> Iterator[Proposal]:
    """The nearest themes, and the nearest of the broad ones."""
    if not group.members:
        return
    themes, cosines = _themes(), members @ vectors.T
    places = np.argsort(np.argsort(-cosines, axis=1, kind="stable"), axis=1)
    means = cosines.mean(axis=0)
    order = np.argsort(-means, kind="stable").tolist()
    chosen = [
        *[at for at in order if not themes[at].broad][:_THEMES],
        next(at for at in order if themes[at].broad),
    ]
    for at in (at for at in order if at in chosen or themes[at].name == earlier):
        words = keys_of(themes[at].description, ENGLISH)
        cues = [sum(member.presence.get(key, 0) for key in words) for member in group.members]
        features = {
            THEME + themes[at].name: 1,
            "broad": themes[at].broad,
            "behind": float(means.max() - means[at]),
            "first": float((places[:, at] == 0).mean()),
            "top_3": float((places[:, at] < 3).mean()),
            "top_10": float((places[:, at] < 10).mean()),
            "top_30": float((places[:, at] < 30).mean()),
            "held": max((group.shares.get(key, 0) for key in keys_of(themes[at].name, ENGLISH)), default=0),
            "least_held": min(
                (group.shares.get(key, 0) for key in keys_of(themes[at].name, ENGLISH)), default=0
            ),
            "one_cue": sum(count >= 1 for count in cues) / len(cues),
            "two_cues": sum(count >= 2 for count in cues) / len(cues),
            "one_subject": max(group.shares.values(), default=0),
        }
        yield Proposal(themes[at].name, "taxonomy", features | _nearness(group, members, vectors[at]))


def _nearness(group: Group, members: np.ndarray, vector: np.ndarray) -> dict[str, float]:
    """How near a heading is in meaning to the members, and they to each other."""
    cosines, centre = members @ vector, members.mean(axis=0)
    return {
        "cosine": float(cosines.mean()),
        "low_cosine": float(np.quantile(cosines, 0.3)),
        "central": float(unit(centre) @ vector),
        "cohesion": float((len(members) * centre @ centre - 1) / max(len(members) - 1, 1)),
        "size": log(len(group.members)),
        "beat": group.beat,
    }


@cache
def _shipped() -> Weights:
    weights: Weights = json.loads(WEIGHTS.read_bytes())
    return weights


def theme_descriptions() -> list[str]:
    return [theme.description for theme in _themes()]


@cache
def _themes() -> list[Theme]:
    lines = files(__package__).joinpath("themes.txt").read_text(encoding="utf-8").splitlines()
    rows = [line.split(" | ") for line in lines if not line.startswith("#")]
    return [
        Theme(name.lstrip("*"), f"{name.lstrip('*')}: {about}", name.startswith("*")) for name, about in rows
    ]
