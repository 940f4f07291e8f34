from conspectus.summarize.flaws import flaw
from conspectus.summarize.standalone import introduced_names, needs


def stands_alone(sentence, article=""):
    """Whether a sentence is well formed and needs nothing before it."""
    return flaw(sentence) is None and not needs(sentence, introduced_names(article))
