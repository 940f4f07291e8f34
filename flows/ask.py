"""The ask flow: a question and articles in, quoted sentences out."""

from contextlib import nullcontext
from typing import Annotated, Any

from prefect.artifacts import create_markdown_artifact
from pydantic import Field

from conspectus.asking import LONGEST_QUESTION, MOST_WORDS, answer_from, checked_question, in_files
from conspectus.formats.markdown import markdown
from conspectus.questions.reply import answer_folder
from conspectus.series.ownership import ANSWER_FILES
from conspectus.settings import Settings
from flows.artifacts import show_location, show_problems
from flows.definition import conspectus_flow
from flows.parameters import DEFAULT_STORE, InputPaths, StorePath
from flows.runtime import located, located_inputs, open_run
from flows.shortcuts import DATES, QUERY
from flows.workers import choose_helpers
from tasks.cached import with_retries

Question = Annotated[str, Field(description=f"In plain words, of at most {LONGEST_QUESTION:,} characters.")]
Words = Annotated[int, Field(ge=1, le=MOST_WORDS, description="Most words in the answer.")]
Out = Annotated[str, Field(description="Folder or URL to write the answer to as well. Empty writes no file.")]


@conspectus_flow("ask", QUERY | DATES)
def ask(
    question: Question,
    inputs: InputPaths,
    words: Words = 150,
    out: Out = "",
    store: StorePath = DEFAULT_STORE,
    settings: Settings = Settings(),
) -> dict[str, Any]:
    """Answer a question with sentences quoted from the articles.

    Type the `question` and check `inputs`. The run's artifact `answer` shows the answer.
    """
    question, inputs = checked_question(question, words), located_inputs(inputs)
    folder = with_retries("check output folder", answer_folder, located(out, "out")) if out.strip() else None
    with open_run(store, settings, inputs, (), 0, "", choose_helpers) as run:
        articles = with_retries("list input", in_files, run.store, inputs, folder and folder.url)
        answer = answer_from(
            run.store, articles, lambda *_: nullcontext(run), question, words, settings, run=run
        )
        if folder:
            with_retries("write output", answer.save, folder.url)
        # While the run is alive: a purge waits for it, and then finds the artifact.
        create_markdown_artifact(markdown(answer.document), key="answer", description="The answer")
    show_problems(answer.json["warnings"])
    if folder:
        show_location(f"{folder.url}/answer.html", others=ANSWER_FILES)
    return answer.json
