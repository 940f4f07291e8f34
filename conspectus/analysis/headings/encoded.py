"""The namer for a caller that has its texts' vectors already, from an encoder of its own."""

from collections.abc import Sequence

from conspectus.analysis.headings.background import telling_keys
from conspectus.analysis.headings.clauses import Statements, remembering
from conspectus.analysis.headings.clauses_parts import load_parser
from conspectus.analysis.headings.foreign import noun_options
from conspectus.analysis.headings.members import OPENING, SAMPLE, Group, Member
from conspectus.analysis.headings.options import distinct
from conspectus.analysis.headings.proposals import news_options
from conspectus.analysis.headings.statements import are_statements, name_statements, own_words
from conspectus.languages.language import Language
from conspectus.models.encoder import Encoder


def name_encoded(groups: Sequence[Statements], encode: Encoder, spacy: str, language: Language) -> list[str]:
    """As `name_groups`, but it reads each group's most typical texts, and needs no table of word vectors."""
    if are_statements([text for group in groups for text in group.texts], language):
        return name_statements(groups, encode, spacy, language)
    read = [
        Group([Member(text[:OPENING], language) for text in group.typical(SAMPLE).texts]) for group in groups
    ]
    telling, encode = telling_keys(read), remembering(encode)
    options = [noun_options(group, keys, language) for group, keys in zip(read, telling, strict=True)]
    if groups and language.fitted_words:
        phrases = news_options(read, telling, encode, encode, load_parser(spacy), [""] * len(groups))
        options = [
            [*own, *(noun for noun in nouns if ":" not in noun.text)]
            for own, nouns in zip(phrases, options, strict=True)
        ]
    words = [[option.text for option in own] for own in options]
    return distinct([[*own, *own_words(group)] for own, group in zip(words, groups, strict=True)], language)
