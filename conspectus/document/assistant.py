"""The wording of what the assistant decided."""

from collections import defaultdict
from collections.abc import Iterator

from conspectus.report.model import ReportData, walk
from conspectus.report.wording import counted, shortened


def led(report: ReportData) -> bool:
    """Whether the model put the main storylines in their order."""
    decisions = report.assistant.decisions if report.assistant else []
    return any(decision.kind == "leading" and not decision.fault for decision in decisions)


def assistants_part(report: ReportData) -> Iterator[str]:
    if not report.assistant:
        return
    made = defaultdict(list)
    for decision in report.assistant.decisions:
        if not decision.fault:
            made[decision.kind].append(decision)
    fell_back = sum(report.assistant.fell_back.values())
    yield (
        f"The language model {shortened(report.assistant.model, 200)} was given "
        f"{counted(report.assistant.questions, 'item')} to decide; for {fell_back:,} the built-in choice stands. "
        "It wrote no sentence."
    )
    if made["leading"]:
        yield "It chose the order of the main storylines."
    if made["stories"]:
        yield f"It chose the turning points of {counted(len({one.part for one in made['stories']}), 'storyline')}."
    if made["summary"]:
        yield f"It chose the sentences of {counted(len(made['summary']), 'summary', 'summaries')}."
    if strays := [shortened(article, 80) for one in made["stray"] for article in one.chosen]:
        yield (
            f"It judged {counted(len(strays), 'article')} not to belong, which are still counted but tell no story: "
            f"{', '.join(strays)}."
        )
    for _, section in walk(report.sections):
        if section.heading_kind == "assistant":
            yield f"It wrote the heading “{section.title}”."
