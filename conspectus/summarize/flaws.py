"""What unfits a sentence for a report wherever it stands: datelines, debris, captions, half quotations."""

import re

from conspectus.text.sentences import Span

_PLACE = r"[A-Z][\w.'’-]*(?:[ /][A-Z][\w.'’-]*){0,3}"
_CAPITALS = r"[A-Z][A-Z.'’-]{2,}(?:[ /][A-Z][A-Z.'’-]+){0,3}"
_DASH = r"""(?:--+|[—–―]|-(?=\s)|(?<=\s)-|"\?)"""
_AGENCY = r"(?:\([A-Z][\w.&' -]{1,30}\)|/[A-Z]{2,}/\.?)"
_DATELINE = re.compile(
    rf"(?:{_PLACE}(?:, {_PLACE}(?: \d\d?)?){{0,2}}\s*)?{_AGENCY}\s*{_DASH}\s*"
    rf"|(?:{_PLACE}(?:, {_PLACE}){{0,2}}\s*)?\((?:CNN\w*|AP|AFP|UPI|Reuters)\)\s*(?=[A-Z\d\"“])"
    rf"|{_AGENCY}\s*(?=[A-Z\d\"“])"
    rf"|{_CAPITALS}(?:, {_PLACE}(?: \d\d?)?){{0,2}}\s*{_DASH}\s*(?=[A-Z\d\"“])"
    r"|(?:[-–—•*]\s*)+(?=[A-Z\"“])"
)
_TRAILING_DEBRIS = re.compile(r"""[.!"”][-?\ufffd]$""")
_QUOTATION = re.compile(r"""(?<![\w.,])"(?=\S)[^"]*(?<=\S)"(?!\w)|“[^“”]*”|``.*?''""", re.DOTALL)
_SINGLE_QUOTATION = re.compile(r"(?<!\S)['‘`](?=[A-Za-z]).*?\S['’](?!\w)", re.DOTALL)
_SMALL_WORD = "the|an|of|to|for|with|from|at|by|and|that|who|has|have|had|was|were|is|are|said|will|his|its"

_ANYWHERE = {
    "debris": re.compile(
        r"[\ufffd<>|@*_#~=^{}\\\t\x00-\x08\x80-\x9f]|\?.{3}|&#?\w+;|https?:|www\.|\.\s?\.|…|[,:;]-|\.-\s"
        rf"| -\w|\w- (?!and|or|to)|(?<![\w-])(?:{_SMALL_WORD}|Mr|Ms|Mrs)-\w+(?![\w-])"
        rf"|(?<![\w-])\w+-(?:{_SMALL_WORD})(?![\w-])|[a-z]{{3}}\.[A-Z][a-z]| [,.](?!\d)|\b([a-z]{{2,}}) \1\b(?!-)"
    ),
    "caption": re.compile(
        r"(?i:\b(?:file photo|photo(?:graph)?s? (?:by|courtesy|provided|credit|taken)|getty images|pictured"
        r"|(?:image|media|photo) (?:caption|copyright|playback)|story highlights|(?:from )?left to right"
        r"|(?:click|read|see|watch|listen|sign up) (?:here|more|below|above)|(?:video|table|chart) (?:above|below)"
        r"|this (?:article|story|post|video|photo|newsgroup|thread|faq)|editor's note|all rights reserved"
        r"|contributed to this)\b|[(,] ?(?:left|right|cent(?:re|er)|above|below)[),])|\([LRC]\)|©"
        r"|\[[^\]]*(?:/|AP|AFP|Reuters|EPA|Photo)[^\]]*\]|\b[A-Z]{3,}(?: [A-Z]{2,})*:"
        r"|^(?:[\w'’-]+ ){0,3}[\w'’-]+:\s|\b[A-Z]{2,}(?: [A-Z]{2,}){3}"
    ),
}
_OUTSIDE_QUOTATIONS = {
    "half quotation": re.compile(r"""["“”]|``|''|(?<!\S)['‘`][A-Za-z]|[.,]['’](?!\w)"""),
    "chatter": re.compile(
        r"(?<!War )\bI\b(?![-.])|\b(?:[Ww]e|[Oo]urs?|us|[Mm]y|me|myself|[Yy]ou|[Yy]ours?|yourself|i|[Ll]et['’]s"
        r"|[Pp]lease|[Tt]hanks(?! to| in| largely| mainly)|IMHO|BTW|FYI|etc)\b|[:;]-?[()]"
        r"|^(?:Yes|No|Well|Oh|Sure|Sorry|OK|Okay|Actually|Anyway|Hey|Hi|Hello|Basically|Personally),"
        r"|^(?:Here|Maybe|Perhaps|Hopefully|Anyone|Any|Imagine|Suppose|Note|Welcome)\b"
    ),
    "run-on": re.compile(
        r"\b[a-z]{2,}\s+(?:(?:A|An|As|At|In|On|With|When|While|After|For|If|There) [a-z]|The [a-z\d])"
    ),
}


def without_dateline(text: str, span: Span) -> Span:
    """The span less an opening dateline or bullet, such as "PARIS (AP) --", and less trailing debris."""
    start, end = span
    while dateline := _DATELINE.match(text, start, end):
        start = dateline.end()
    return start, end - bool(_TRAILING_DEBRIS.search(text, max(start, end - 2), end))


def flaw(sentence: str) -> str | None:
    """The name of what is wrong with a sentence's form, or None."""
    ending = sentence.rstrip("\"'”’)")[-1:]
    if ending in ("?", "!"):
        return "question" if ending == "?" else "chatter"
    if ending != "." or not re.match(r"""["“'‘`]{0,2}(?:[^\W\d_a-z]|\d|[a-z][A-Z])""", sentence):
        return "fragment"
    if sentence.count("(") != sentence.count(")") or sentence.count("[") != sentence.count("]"):
        return "fragment"
    narration = outside_quotations(sentence)
    if len(re.findall(r"\w+", narration)) < 2:
        return "unattributed quotation"
    for text, patterns in ((sentence, _ANYWHERE), (narration, _OUTSIDE_QUOTATIONS)):
        for name, pattern in patterns.items():
            if pattern.search(text):
                return name
    return None


def outside_quotations(sentence: str) -> str:
    """The sentence with an ellipsis for each whole quotation."""
    return _SINGLE_QUOTATION.sub("…", _QUOTATION.sub("…", sentence))


def borrowed_spans(text: str) -> list[Span]:
    """Where a text is not its author's prose: quoted lines of mail, a signature, a quotation that runs on."""
    quoted = r"^ *(?:\w{0,4}>|[|:#]).*|^-- ?$[\s\S]{0,800}\Z"
    speech = r"""(?<![^\s(])["“](?=\w)[^"“”\n]*?[a-z]{2}[.!?] [^"“”\n]*(?:["”](?!\w)|$)"""
    return [found.span() for found in re.finditer(f"{quoted}|{speech}", text, re.MULTILINE)]
