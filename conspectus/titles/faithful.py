"""Trimming that keeps a sentence grammatical and true: cut its safe branches, the least missed first."""

from collections.abc import Collection, Iterator, Mapping

from spacy.tokens import Doc

from conspectus.titles.branches import branches
from conspectus.titles.cut import Branch, Cut, is_word
from conspectus.titles.headlinese import is_spare_article
from conspectus.titles.meaning import roots


def faithful_cuts(
    doc: Doc, weights: Mapping[str, float], surnamed: Collection[str] = ()
) -> Iterator[tuple[Cut, float]]:
    """The least missed cut of each length, longest first, with its risk. `weights` are of `roots`."""
    found = branches(doc, surnamed)
    whole = frozenset(range(len(doc))).difference(*(branch.tokens for branch in found if branch.filler))
    worth = [sum(weights.get(root, 0.0) for root in roots(token.text)) for token in doc]
    words = frozenset(token.i for token in doc if is_word(token) and not is_spare_article(token))

    best: dict[int, tuple[float, frozenset[int], list[Branch]]] = {len(whole & words): (0.0, whole, [])}
    for branch in sorted(found, key=lambda branch: len(branch.tokens)):
        for _, before, others in list(best.values()):
            if not branch.tokens & before & words or _clashes(branch, others):
                continue
            kept = before - branch.tokens
            taken = [
                *(other for other in others if other.risk < 0 or not other.tokens <= branch.tokens),
                branch,
            ]
            loss = sum(each.risk for each in taken) + sum(worth[at] for at in sorted(whole - kept))
            length = len(kept & words)
            if length not in best or loss < best[length][0]:
                best[length] = loss, kept, taken
    safest = sum(min(0.0, branch.risk) for branch in found)
    for length in sorted(best, reverse=True):
        _, kept, taken = best[length]
        yield Cut(doc, kept), sum(branch.risk for branch in taken) - safest


def _clashes(branch: Branch, taken: list[Branch]) -> bool:
    """Two ways to shorten one phrase would together remove it. Branches that share a comma may be such."""
    return any(
        (branch.tokens | branch.needs) & other.tokens or branch.tokens & other.needs
        for other in taken
        if not branch.tokens >= other.tokens
    )
