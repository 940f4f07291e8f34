"""The phrases of a group of English news texts that could head it, and what their words say for them."""

from collections.abc import Callable, Mapping, Sequence
from math import log1p
from typing import NamedTuple

import numpy as np

from conspectus.analysis.headings.members import Group, key_of
from conspectus.analysis.headings.phrases import Phrase, phrases_of, slugs
from conspectus.annotate.mentions.gazetteer import name_key, peoples, places
from conspectus.languages.english import ENGLISH

Embed = Callable[[Sequence[str]], np.ndarray]
Happenings = Callable[[Sequence[str]], dict[str, float]]
_PHRASES, _NAMES, _EVENTS, _LONGER, _SINGLE = 120, 3, 4, 10, 3
_HAPPENINGS = """attack election ban talks crisis scandal trial strike bill deal dispute inquiry protests war crash
    killing outbreak takeover reform vote referendum bankruptcy hearing offensive sanctions shortage rescue campaign
    resignation nomination test row lawsuit merger cuts plan summit hack race law policy awards prices
    fire bombing shooting murder death arrest protest visit speech budget bid offer acquisition probe investigation
    negotiations conflict battle raid famine storm flooding evacuation veto rally tariffs debt relations launch
    impeachment confirmation contract output exports sales results shutdown ruling leaks doping crackdown"""
_BYSTANDERS = """official president minister spokesman leader people man woman government company group city capital
    country state office agency department authorities statement report member chief team player star director
    subsidiary army police party court judge committee border region building family source interview
    forces troops chancellor ambassador adviser lawmaker parliament market community products shares heir nominee
    journalist athletes nationals candidate spokeswoman executive analysts opening news comments media services"""
"""A heading's last word should be nearer to the first of these lists, by its word vector, than to the second."""
_EVENT, _BYSTANDER, _LEAST_HELD, _NAME_SAID = 0.3, -0.6, 0.2, 0.4


class Candidate(NamedTuple):
    phrase: Phrase
    features: dict[str, float]


def candidates(
    group: Group, weights: Mapping[str, float], earlier: str, happenings: Happenings
) -> list[Candidate]:
    """Those that are worth tagging and encoding, the likeliest first. An `earlier` heading is always among them."""
    found = sorted(phrases_of(group, weights), key=lambda p: -_weight(p, weights) * log1p(len(p.members)))
    found = [p for at, p in enumerate(found) if at < _PHRASES or p.text.lower() == earlier.lower()]
    happening = happenings(sorted({_head(phrase) for phrase in found}))
    events = [p for p in found if p.text.islower() and len(p.tokens) <= 2 and happening[_head(p)] > _EVENT]
    events.sort(
        key=lambda p: (
            -group.holding(p.keys) * (happening[_head(p)] + _weight(p, weights)) * len(p.keys) ** 0.5
        )
    )
    names = [phrase for phrase in found if phrase.is_name and len(phrase.tokens) <= 2]
    known = {phrase.keys for phrase in found}
    made = [] if group.beat else slugs(group, names[:_NAMES], events[:_EVENTS])
    found += [slug for slug in made if slug.keys not in known]
    # A single word that is no name heads nothing.
    found = [p for p in found if len(p.keys) > 1 or not _head(p).islower()]
    described = [Candidate(p, _rough_features(p, group, weights, happening[_head(p)])) for p in found]
    ranked = sorted(
        (one for one in described if _is_possible(one, group)),
        key=lambda one: (-_promise(one.features), one.phrase.text),
    )
    longer = [one for one in ranked if not one.features["single"]]
    single = [one for one in ranked if one.features["single"]]
    kept = [
        one for one in (*longer[_LONGER:], *single[_SINGLE:]) if one.phrase.text.lower() == earlier.lower()
    ]
    return [
        Candidate(phrase, features | _finer_features(phrase, group, weights))
        for phrase, features in (*longer[:_LONGER], *single[:_SINGLE], *kept)
    ]


def _rough_features(
    phrase: Phrase, group: Group, weights: Mapping[str, float], happening: float
) -> dict[str, float]:
    """Those by which the few are picked from the many."""
    tokens, plain, size = phrase.tokens, _head(phrase).islower(), len(group.members)
    return {
        "held": group.holding(phrase.keys),
        "telling": _weight(phrase, weights),
        "said": log1p(len(phrase.members)) / log1p(size),
        "titled": log1p(phrase.titles) / log1p(size),
        "happening": happening * plain,
        "name": not plain,
        "single": len(phrase.keys) == 1,
        "named": plain and any(token[0].isupper() for token in tokens),
        "of": "of" in tokens,
        "joined": bool(phrase.parts),
        "words": len(phrase.keys),
    }


def _finer_features(phrase: Phrase, group: Group, weights: Mapping[str, float]) -> dict[str, float]:
    tokens, head = phrase.tokens, _head(phrase)
    return {
        "least_held": min(group.shares.get(key, 0) for key in phrase.keys),
        "least_telling": min(weights.get(key, 0) for key in phrase.keys),
        "place": name_key(phrase.text) in places(),
        "single_name": len(phrase.keys) == 1 and not head.islower(),
        "plural": head.islower() and head.endswith("s"),
        "demonym": name_key(tokens[0]) in peoples(),
        "possessive": "'s" in tokens or "’s" in tokens,
        "said_twice": len(phrase.members) > 1,
        "in_titles": group.titled(phrase.keys) / len(group.members),
        "head_telling": weights.get(key_of(head, ENGLISH), 0),
        "top_word": max(weights.get(key, 0) for key in phrase.keys),
        "capitals": phrase.text.isupper(),
    }


def _is_possible(candidate: Candidate, group: Group) -> bool:
    phrase, features = candidate
    if features["held"] < _LEAST_HELD or features["happening"] < _BYSTANDER:
        return False
    if features["name"]:
        # Texts on South Sudan and East Africa have both words of "South Africa".
        said = not phrase.is_name or len(phrase.members) >= _NAME_SAID * len(group.members)
        return said and peoples().isdisjoint({name_key(phrase.text), name_key(phrase.tokens[-1])})
    # What only the texts' background has, as "Mubarak uprising" has, is not their news.
    background = (
        phrase.parts and group.can_take_headline and not any(part.titles for part in phrase.parts[1:])
    )
    return not background


def _promise(features: Mapping[str, float]) -> float:
    """A rough order, which only decides what the fitted model gets to see."""
    weights = {"held": 0.7, "telling": 0.45, "said": 0.3, "titled": 0.15, "happening": 0.33, "named": 0.14}
    weights |= {"name": -0.2, "of": -0.1, "joined": -0.1, "words": -0.04}
    return sum(weight * features[name] for name, weight in weights.items())


def happenings_by(embed: Embed) -> Happenings:
    """What scores words from -1 for one such as "official" to 1 for one such as "attack"."""
    examples = [embed(own.split()) for own in (_HAPPENINGS, _BYSTANDERS)]

    def happenings(words: Sequence[str]) -> dict[str, float]:
        if not words:
            return {}
        vectors = embed([word.lower() for word in words])
        nearest = [np.sort(vectors @ own.T)[:, -2:].mean(axis=1) for own in examples]
        return dict(zip(words, np.tanh(4 * (nearest[0] - nearest[1])).tolist(), strict=True))

    return happenings


def _weight(phrase: Phrase, weights: Mapping[str, float]) -> float:
    own = [weights.get(key, 0) for key in phrase.keys]
    return (max(own) + sum(own) / len(own)) / 2


def _head(phrase: Phrase) -> str:
    tokens = phrase.tokens
    return tokens[tokens.index("of") - 1] if "of" in tokens else tokens[-1]
