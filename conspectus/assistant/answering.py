"""The model's choice of the sentences that answer a question."""

from conspectus.analysis.answers.answer import Answer
from conspectus.assistant.consultant import Consultant
from conspectus.assistant.decisions import account, decide
from conspectus.assistant.questions import MOST_CANDIDATES, Candidate, Question
from conspectus.languages.language import Language
from conspectus.report.model import Assistance

_WORDS_A_SENTENCE, _FEWEST = 25, 2


def reconsidered(
    answer: Answer, question: str, words: int, consultant: Consultant, language: Language
) -> tuple[Answer, Assistance]:
    """Of the sentences that it chooses, those that fit in `words`. If it chooses none, there is no answer."""
    offered = {f"{one.article.id}:{one.start}-{one.end}": one for one in answer.candidates[:MOST_CANDIDATES]}
    if not offered:
        return answer, account(consultant.settings.model, [])
    asked = Question(
        kind="answer",
        subject=question,
        candidates=[
            Candidate(key, f"{one.article.day}: {one.text}" if one.article.day else one.text)
            for key, one in offered.items()
        ],
        most=min(max(words // _WORDS_A_SENTENCE, _FEWEST), len(offered)),
        articles=sorted({one.article.id for one in offered.values()}),
    )
    [decision] = decide([asked], consultant.replies([asked]), language)
    if not decision.fault:
        sentences = []
        for sentence in map(offered.__getitem__, decision.chosen):
            if (length := len(sentence.text.split())) <= words:
                sentences.append(sentence)
                words -= length
        answer = answer._replace(answered=bool(sentences), sentences=sentences)
    return answer, account(consultant.settings.model, [decision])
