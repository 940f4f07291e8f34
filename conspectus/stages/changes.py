"""changes: new, growing and fading topics and stories, and rising names, since the previous edition."""

from conspectus.settings import Settings
from conspectus.stages.stage import Inputs, Stage
from conspectus.store.artifact import Output
from conspectus.topics.changes import most_notable, rising_names, story_changes, topic_changes, turnover


def compute(inputs: Inputs, settings: Settings) -> Output:
    articles = inputs.table("dedupe", "articles", ["record", "id", "status"])
    names = inputs.table("entities", "totals", ["name", "aliases", "articles"])
    memory = {"memory_articles": articles, "memory_names": names}
    wanted = ("articles", "names", "topics", "topic_members", "story_members")
    before = {name: table for name in wanted if (table := inputs.previous(f"memory_{name}")) is not None}
    if len(before) < len(wanted):
        meta = {"linked": False, "added": 0, "withdrawn": 0}
        return Output(tables={"changes": most_notable([]), **memory}, meta=meta)

    members = inputs.table("topics", "members")
    keywords = {
        topic: words
        for topics in (before["topics"], inputs.table("topics", "memory_topics"))
        for topic, words in topics.select("id", "keywords").iter_rows()
    }
    changes = [
        *topic_changes(before["topic_members"], members, keywords),
        *story_changes(before["story_members"], inputs.table("stories", "members")),
        *rising_names(before["names"], names, members.height / before["topic_members"].height),
    ]
    added, withdrawn = turnover(before["articles"], articles)
    return Output(
        tables={"changes": most_notable(changes), **memory},
        meta={"linked": True, "added": added, "withdrawn": withdrawn},
        items=members.height,
    )


STAGE = Stage(
    "changes", 1, needs=("topics", "stories", "entities", "dedupe", "previous"), reads=(), compute=compute
)
