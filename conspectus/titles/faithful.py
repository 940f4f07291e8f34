"""Trimming that keeps a sentence grammatical and true: cut its safe branches, the least missed first."""

from collections.abc import Iterator, Mapping

from spacy.tokens import Doc, Token

from conspectus.text.words import stems
from conspectus.titles.branches import Branch, branches
from conspectus.titles.cut import Cut, has_child, is_word, quotations, root_of
from conspectus.titles.meaning import is_negation, word_set

_COUNTS_WITH_ARTICLE = word_set(
    "few little number lot couple third quarter fifth tenth hundred thousand million billion dozen total "
    "majority series host pair string range variety group more most same only"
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
        yield _as_headline(Cut(doc, kept)), sum(branch.risk for branch in taken)
        remaining = [
            branch for branch in found if branch.tokens & kept & words and not _clashes(branch, taken)
        ]
        if not remaining:
            return
        cheapest = min(remaining, key=loss_per_word)
        kept -= cheapest.tokens
        taken = [branch for branch in taken if not branch.tokens <= cheapest.tokens] + [cheapest]


def _clashes(branch: Branch, taken: list[Branch]) -> bool:
    """Branches that share a comma may be two ways to shorten one phrase, and together would remove it."""
    return any(branch.tokens & other.tokens and not branch.tokens >= other.tokens for other in taken)


def _as_headline(cut: Cut) -> Cut:
    """In headline grammar where the verb allows it ("Mayor jailed for fraud"); else a plain sentence."""
    quoted = {at for span in quotations(cut.doc) for at in span}
    articles = [token for token in cut.tokens if token.lower_ in ("the", "a", "an") and token.dep_ == "det"]
    spare = {article.i for article in articles if article.i not in quoted and _is_spare(article)}
    if auxiliaries := _spare_auxiliaries(cut):
        return Cut(cut.doc, cut.kept - spare - auxiliaries)
    if len(articles) == 1 and articles[0] == cut.tokens[0] and _opens_with_actor(articles[0]):
        return Cut(cut.doc, cut.kept - spare)
    return cut


def _opens_with_actor(article: Token) -> bool:
    """As in "The UN envoy has" and "A court has", unlike "The difference is"."""
    noun = article.head
    described = noun.i > article.i + 1 or article.lower_ != "the"
    return described and noun.head.pos_ != "AUX"


def _is_spare(article: Token) -> bool:
    if not article.whitespace_ or article.head.i < article.i:
        return False
    following, noun = article.nbor(), article.head
    counts = following.lower_ in _COUNTS_WITH_ARTICLE or following.like_num or noun.dep_ == "npadvmod"
    in_name = article.text == "The" and (article.i > 0 or (following == noun and noun.pos_ == "PROPN"))
    return not counts and not in_name and article.text != "A" * (article.i > 0)


def _spare_auxiliaries(cut: Cut) -> set[int]:
    """The "has been" of a plain passive, or the "is" of "is to", in a headline of one clause."""
    root = root_of(cut.doc)
    finite = [token for token in cut.tokens if token.tag_ in ("VBD", "VBP", "VBZ", "MD")]
    if len(finite) != 1 or any(map(is_negation, cut.tokens)):
        return set()
    at = finite[0].i
    following = cut.doc[at + 1 : at + 3]
    if len(following) < 2 or not has_child(root, ("nsubj", "nsubjpass")):
        return set()
    if finite[0].lower_ in ("is", "are") and following[0].tag_ == "TO":
        named = all(child.pos_ == "PROPN" for child in root.children if child.dep_ == "nsubj")
        return {at} if named else set()  # and not "the aim is to"
    passive = finite[0].lower_ in ("has", "have") and following[0].lower_ == "been" and following[1] == root
    # With an object or nothing after it, the participle would read as an active verb.
    governed = root.i + 1 in cut.kept and root.nbor().pos_ in ("ADP", "SCONJ")
    return {at, at + 1} if passive and root.tag_ == "VBN" and governed else set()
