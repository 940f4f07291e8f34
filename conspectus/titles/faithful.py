"""Trimming that keeps a sentence grammatical and true: cut its safe branches, the least missed first."""

from collections.abc import Iterator, Mapping

from spacy.tokens import Doc

from conspectus.text.words import stems
from conspectus.titles.branches import Branch, branches
from conspectus.titles.cut import Cut, is_word
from conspectus.titles.meaning import word_set

_COUNTS_WITH_ARTICLE = word_set(
    "few little number lot couple third quarter fifth tenth hundred thousand million billion dozen total "
    "majority series host pair string range variety group more most same only hague"
)


def faithful_cuts(doc: Doc, weights: Mapping[str, float]) -> Iterator[tuple[Cut, float]]:
    """Ever shorter cuts, each with the risk that it runs. `weights` says how much each stem matters."""
    found = branches(doc)
    kept = frozenset(range(len(doc))).difference(*(branch.tokens for branch in found if branch.filler))
    worth = [sum(weights.get(stem, 0.0) for stem in stems(token.text)) for token in doc]
    words = frozenset(token.i for token in doc if is_word(token))

    def loss_per_word(branch: Branch) -> float:
        going = branch.tokens & kept & words
        return (branch.risk + sum(worth[at] for at in sorted(going))) / len(going)

    taken: list[Branch] = []
    while True:
        yield _without_opening_article(Cut(doc, kept)), sum(branch.risk for branch in taken)
        remaining = [branch for branch in found if branch.tokens & kept & words]
        if not remaining:
            return
        cheapest = min(remaining, key=loss_per_word)
        kept -= cheapest.tokens
        taken = [branch for branch in taken if not branch.tokens <= cheapest.tokens] + [cheapest]


def _without_opening_article(cut: Cut) -> Cut:
    tokens = cut.tokens
    if len(tokens) < 2 or tokens[0].lower_ not in ("the", "a", "an") or tokens[0].dep_ != "det":
        return cut
    needed = tokens[1].lower_ in _COUNTS_WITH_ARTICLE or tokens[1].like_num or not tokens[0].whitespace_
    return cut if needed else Cut(cut.doc, cut.kept - {tokens[0].i})
