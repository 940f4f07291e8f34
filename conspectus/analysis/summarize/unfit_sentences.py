"""What unfits a sentence for a report wherever it stands: datelines, debris, captions, half quotations."""

import re

from conspectus.annotate.boundaries import glued_heading
from conspectus.annotate.marks import plain_marks
from conspectus.annotate.sentences import FULL_STOPS, Span
from conspectus.languages.english import SHORT_MONTHS, WEEKDAYS
from conspectus.languages.language import Language, any_of

_GLUED_ODDS, _SURELY_GLUED_ODDS = 1.0, 4.0
"""Log odds. Passing over a sound sentence costs little, so the first is low."""

_PLACE = r"[A-Z][\w.'’-]*(?:[ /][A-Z][\w.'’-]*){0,3}"
_REGION = rf"(?:, {_PLACE}(?: \d\d?)?){{0,2}}"
_CAPITALS = r"[A-Z][A-Z.'’-]{2,}(?:[ /][A-Z][A-Z.'’-]+){0,3}"
_DASH = r"""(?:--+|[—–―_]|-(?=\s)|(?<=\s)-|"\?)"""
_AGENCY = r"(?:\([A-Z][\w.&' -]{1,30}\)|/[A-Z]{2,}/\.?)"
_DATELINE = re.compile(
    rf"(?:(?:{_PLACE}{_REGION}\s*)?(?:{_AGENCY}\s*{_DASH}|\((?:CNN\w*|AP|AFP|UPI|Reuters)\))"
    rf"|(?:{_CAPITALS}{_REGION}\.?\s*)?{_AGENCY}|{_CAPITALS}{_REGION}\s*{_DASH}"
    rf"|{_PLACE}{_REGION} {_DASH}(?= (?!.*(?: --? |[–—])))"
    r"|[-–—•*]{1,3}|\d\d?[.)]\s)\s*(?=[A-Z\"“`]|(?<=\s)\d)"
)
_MONTH = any_of(*SHORT_MONTHS) + r"[a-z]{0,6}\.?"
_DAY = rf"(?:{_MONTH} \d\d?|\d\d? {_MONTH})(?:,? \d{{4}})?"
_NEW_START = r"""(?=["“]?[A-Z])"""
# With no dash to end it, a dateline is known by its day beside an agency or a colon.
_DATED_PLACE = re.compile(rf"{_PLACE}{_REGION},? {_DAY}(?: ?{_AGENCY}:?|:) {_NEW_START}")
_PLACE_LABEL = re.compile(rf"({_CAPITALS}){_REGION}(?: {_AGENCY})?: {_NEW_START}")
_HALF_DAY = r" ?(?i:[ap]\.? ?m\b(?: ?\.)?)"
_ZONE = r" (?:[A-Z]{1,3}T|UTC|MSK)\b"
# The time of a live blog's entry. In "9:30 a.m. Tuesday is the deadline" it is the subject.
_ENTRY_TIME = re.compile(
    rf"(?:(?i:updated?|posted)(?: at)?:? )?[\[(]?(?:\d\d?(?:[:.]\d\d)?{_HALF_DAY}|\d\d?:\d\d|\d\d[.h]?\d\d(?={_ZONE}))"
    rf"(?:{_ZONE})?[\])]?(?: ?\((?i:updated?)[^()]{{0,20}}\))?"
    rf"""(?:(?: ?[:|]| ?{_DASH})(?:\s+|$)(?![a-z])"""
    rf"""|\.?\s+(?!{any_of(*WEEKDAYS)},? [a-z]|[A-Z]{{1,3}}T\b){_NEW_START}|$)"""
)
_GLUED_DATELINE = re.compile(
    rf"""(?<![^\n])([A-Z]{{4,}})(?: [A-Z]{{2,}}){{0,2}}{_REGION}-(?=["“]?(?:[A-Z][a-z]|A |U\.))"""
)
# A title, a credit or a time of posting that runs into the lead ends with the dateline or the clock.
_UP_TO_DATELINE = re.compile(
    rf"[^\n]{{0,160}}?(?:[A-Z]{{2}}[^()\n]{{0,30}}\((?:Reuters|AP|AFP|UPI|CNN)\) ?{_DASH} ?"
    rf"|(?:\b{_CAPITALS}, {_PLACE}(?: \d\d?)?|[)|] {_CAPITALS}){_REGION} (?:--|—) (?=[A-Z])"
    r"|\d{4}[;,] \d\d?:\d\d [AP]M (?=[A-Z][a-z]))"
    r"|\([A-Z][^()\n]{0,40}(?: -- |/)[^()\n]{0,40}\) (?=[A-Z])"
)
_LABEL = re.compile(r"[A-Z]{4,} (?=([A-Z][a-z]*) [a-z])")
_CAPITALISED = re.compile(r"(?:(?:[A-Z$\d'‘]\S*|an?|as|at|by|for|in|of|on|the|to) ){5,24}[A-Z]\S*(?= [a-z])")
_CUT_OFF = re.compile(r"\s*\[\+\d+ chars\]")
_LETTER = re.compile(r"[^\W\d_]")
_LINK = re.compile(
    r"READ (?:MORE|ALSO)|\b(?i:read (?:more|also|next)|also read|see also|related(?: \w+)?) ?:"
)
# A caption tells in the present tense what was seen on a day whose year is given, and a credit follows it.
_PICTURED = re.compile(
    r"(?!.*\b(?:said|was|were|ha[ds]|will|\w{3,}ed (?:that|to|the|an?))\b).*\b[A-Z][a-z]+\.? \d\d?, 20\d\d\b"
    r"|.*Hide Caption"
)
_CREDIT = re.compile(
    r"\s*(?:[(\[|] ?)?(?:Photo(?:graph)?\b|Credit\b|REUTERS/|AP Photo"
    r"|[^.\n]{0,50}(?:/ ?(?:AP|AFP|EPA|Reuters)\b|Getty))"
)
_TRAILING_DEBRIS = re.compile(r"""[.!"”][-?\ufffd]$""")
_QUOTATION = re.compile(r"""(?<![\w.,])"(?=\S)[^"]*(?<=\S)"(?!\w)|“[^“”]*”|``.*?''""", re.DOTALL)
_SINGLE_QUOTATION = re.compile(r"(?<!\S)['‘`](?=[A-Za-z]).*?\S['’](?!\w)", re.DOTALL)

_ANYWHERE = {
    "debris": re.compile(
        r"[\ufffd<>|@*_#~=^{}\\\t\x00-\x08\x80-\x9f…]|\?.{3}|&#?\w+;|https?:|www\.|\.\s?\.| \+ "
        r"|\w-\n|[a-z]{3}\.[A-Z][a-z]| [,.](?!\d)|[a-z],[a-z]"
    ),
    "caption": re.compile(
        r"(?i:\b(?:file photo|photo(?:graph)?s? (?:by|courtesy|provided|credit|taken)|getty images|pictured"
        r"|(?:image|media|photo) (?:caption|copyright|playback)|story highlights|(?:from )?left to right"
        r"|(?:click|read|see|watch|listen|sign up) (?:here|more|below|above)|editor's note|contributed to this"
        r"|(?:the|video|table|chart) (?:above|below)|this (?:article|story|post|video|photo|newsgroup|thread)"
        r"|all rights reserved)\b|[(,] ?(?:left|right|cent(?:re|er)|above|below)[),])|\([LRC]\)|©"
        r"|\[[^\]]*(?:/|AP|AFP|Reuters|EPA|Photo)[^\]]*\]|\b[A-Z]{3,}(?: [A-Z]{2,})*:"
        r"|^(?:[\w'’-]+ ){0,3}(?!said|says)[\w'’-]+:\s|\b[A-Z]{2,}(?: [A-Z]{2,}){3}"
        r"|^(?:[A-Z]{2,} ){3}|^(?:[A-Z]{5,} ){2}"
    ),
}
_HALF_QUOTATION = re.compile(r"""["“”]|``|''|(?<!\S)['‘`][A-Za-z]|[a-z][.,]['’](?!\w)""")
# Each opens with a plain character, which the search can skip to.
_QUOTED_MAIL = re.compile(r"\n(?: *(?:\w{0,4}>|[|:#]).*|-- ?$[\s\S]{0,800}\Z)", re.MULTILINE)
_SPEECH = re.compile(
    r"""["“](?<![^\s(].)(?=\w)(?=[^"“”\n]*?[a-z]{3}[.!?] )[^"“”\n]*+(?:["”](?!\w)|$)""", re.MULTILINE
)
_TOWN = r"[^\W\da-z][\w.'’-]*(?:(?: ?/ ?| (?:[a-z]{2,3} ){0,2})[^\W\da-z][\w.'’-]*){0,3}"
_TOWN_DATELINE = re.compile(
    rf"{_TOWN}(?:(, [^()\n]{{1,20}})? (\([\w /-]{{2,20}}\)))?\.? ?[–—-] (?=\W{{0,2}}(\w+))"
)


def without_dateline(text: str, span: Span, language: Language) -> Span:
    """The span less an opening dateline, bullet or time, such as "PARIS (AP) --", and less trailing debris."""
    start, end = span
    start = after_town(text, span, language)
    # A speaker's label comes again, and must stay.
    if not start and (label := _PLACE_LABEL.match(text, 0, end)) and text.count(f"{label[1]}:") < 2:
        start = label.end()
    while dateline := (
        _ENTRY_TIME.match(text, start, end)
        or _DATELINE.match(text, start, end)
        or _DATED_PLACE.match(text, start, end)
    ):
        start = dateline.end()
    return start, end - bool(_TRAILING_DEBRIS.search(text, max(start, end - 2), end))


def after_town(text: str, span: Span, language: Language) -> int:
    """Where a sentence starts after a dateline such as "Wien –" or "Paris (AFP) -", in a language that has those."""
    town = _TOWN_DATELINE.match(text, *span) if language.town_dateline else None
    if not town:
        return span[0]
    # A second dash would close an aside, unless an agency or a capitalized small word shows a new start.
    opens = town[2] or (town[3].istitle() and town[3].lower() in language.stop_words)
    aside = town[3].islower() or re.search(" [–—-] ", text[town.end() : min(span[1], town.end() + 60)])
    return town.end() if opens or not aside else span[0]


def without_furniture(text: str, span: Span, language: Language) -> Span:
    """The span less a dateline or title glued to it, and less the mark of a cut-off feed.

    It is empty for a link, a caption, or no word at all.
    """
    start, end = span
    if cut := _CUT_OFF.search(text, start, end):
        end = cut.start()
    if credit := _UP_TO_DATELINE.match(text, start, end):
        start = credit.end()
    start = _after_title(text, start, end)
    # An acronym, as in "NATO-Russia talks", is used again; a dateline is not.
    if (place := _GLUED_DATELINE.match(text, start, end)) and not re.search(rf"\b{place[1]}\b(?![-,])", text):
        start = place.end()
    # A button's or a dateline's one word: only the start of a sentence gives "A" or "About" a capital.
    if (label := _LABEL.match(text, start, end)) and label[1].lower() in language.stop_words:
        start = label.end()
    foreign = (
        _LINK.search(text, start, end)
        or _PICTURED.match(text, start, end)
        or _CREDIT.match(text, end, end + 90)
    )
    return (start, end) if _LETTER.search(text, start, end) and not foreign else (end, end)


def _after_title(text: str, start: int, end: int) -> int:
    """Where a sentence starts if a title in capitals runs into it.

    Only "The" or "A" shows that: any other capital may be part of a long name or office.
    """
    run = _CAPITALISED.match(text, start, end)
    words = list(re.finditer(r"\S+", run[0])) if run else []
    return start + max((word.start() for word in words[4:] if word[0] in ("The", "A", "An")), default=0)


def flaw(sentence: str, language: Language, *, lost_spaces: bool = False) -> str | None:
    """The name of what is wrong with a sentence's form, or None. `lost_spaces` distrusts its hyphens."""
    cues = language.cues
    if not language.has_plain_marks:
        sentence = plain_marks(sentence, language).replace("“ ", "“").replace(" ”", "”").translate(FULL_STOPS)
    if has_debris(sentence, language) or (lost_spaces and cues.odd_compound.search(sentence)):
        return "debris"
    ending = sentence.rstrip("\"'”’)")[-1:]
    if ending in ("?", "!"):
        return "question" if ending == "?" else "chatter"
    opens = re.match(r"""["“'‘`]{0,2}(?:[^\W_a-z]|[a-z][A-Z])""", sentence)
    if ending != "." or not opens or any(sentence.count(a) != sentence.count(b) for a, b in ("()", "[]")):
        return "fragment"
    if _ANYWHERE["caption"].search(sentence):
        return "caption"
    narration = outside_quotations(sentence)
    if len(re.findall(r"\w+", narration)) < 2:
        return "unattributed quotation"
    flaws = {"half quotation": _HALF_QUOTATION, **cues.flaws}
    return next((name for name, pattern in flaws.items() if pattern.search(narration)), None)


def has_debris(sentence: str, language: Language) -> bool:
    return bool(_ANYWHERE["debris"].search(sentence) or language.cues.debris.search(sentence))


def has_lost_spaces(text: str, language: Language) -> bool:
    """Whether some of a text's spaces have been turned into hyphens."""
    lost = language.cues.lost_space
    return any(lost.search(f"{word} ") for word in text.split(" ") if "-" in word)


def restarts(sentence: str, article: str, language: Language) -> bool:
    """Whether a subheading seems to be glued to it, as where a word in lower case elsewhere takes a capital."""
    # Subheadings run in where an article has lost its paragraphs, and not before its lead.
    likely = "\n" not in article and not article.startswith(sentence)
    if language.boundary_model and glued_heading(sentence) > (_GLUED_ODDS if likely else _SURELY_GLUED_ODDS):
        return True
    return not language.capital_nouns and any(
        before not in language.stop_words and f" {word.lower()}" in article
        for before, word in re.findall(r"\b([a-z]+) ([A-Z][a-z]{3,})(?= [a-z])", outside_quotations(sentence))
    )


def outside_quotations(sentence: str) -> str:
    """The sentence with an ellipsis for each whole quotation."""
    return _SINGLE_QUOTATION.sub("…", _QUOTATION.sub("…", sentence))


def borrowed_spans(text: str, language: Language) -> list[Span]:
    """Where a text is not its author's prose: quoted mail, a signature, a speech of several sentences."""
    text = plain_marks(text, language)
    mail = [(found.start(), found.end() - 1) for found in _QUOTED_MAIL.finditer(f"\n{text}")]
    return sorted(mail + [found.span() for found in _SPEECH.finditer(text)])
