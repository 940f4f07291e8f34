"""Stories as the report uses them: placed in a leaf, ranked and named.

`members` is the topics stage's table with each article's `group`, `centrality` and fields from dedupe.
"""

import polars as pl


def place(members: pl.DataFrame) -> pl.DataFrame:
    """Add `home`, the leaf that tells each group: the fullest in its fullest topic. Every leaf tells one."""
    shares = (
        members.group_by("group", "topic", "leaf")
        .agg(held=pl.len(), weight=pl.col("centrality").sum().round(4))
        .with_columns(in_topic=pl.col("held").sum().over("group", "topic"))
        .sort("in_topic", "held", "weight", "leaf", "group", descending=[True, True, True, False, False])
    )
    home = dict(shares.unique("group", keep="first").select("group", "leaf").iter_rows())
    untold = sorted(set(members["leaf"]) - set(home.values()))
    for leaf in untold:
        told = pl.Series(list(home.values()))
        spare = set(told.filter(told.is_duplicated()))
        groups = shares.filter(leaf=leaf)["group"]
        group = next((group for group in groups if home[group] in spare), None)
        if group is None:  # one event fills two leaves, and each must have a text
            group = max(home) + 1
            own = (pl.col("leaf") == leaf) & (pl.col("group") == groups[0])
            members = members.with_columns(group=pl.when(own).then(group).otherwise("group"))
        home[group] = leaf
    return members.with_columns(home=pl.col("group").replace_strict(home, return_dtype=pl.String))


def rank(members: pl.DataFrame) -> pl.DataFrame:
    """A row for each group, the biggest first. An article counts 1, a further outlet 1 and a copy ½."""
    stories = members.group_by("group").agg(
        leaf=pl.col("home").first(),
        articles=pl.len().cast(pl.Int64),
        in_leaf=(pl.col("leaf") == pl.col("home")).sum().cast(pl.Int64),
        copies=pl.col("copies").sum().cast(pl.Int64),
        outlets=pl.col("outlets").explode().drop_nulls().n_unique().cast(pl.Int64),
        first=pl.col("published").min().dt.date(),
        last=pl.col("published").max().dt.date(),
        typical=pl.col("probability").max(),
        first_id=pl.col("id").min(),
    )
    score = (pl.col("articles") + pl.col("copies")) / 2 + (pl.col("outlets") - 1).clip(0)
    return (
        stories.with_columns(score=score)
        .sort("score", "typical", "first_id", descending=[True, True, False])
        .with_columns(rank=pl.int_range(pl.len()).over("leaf"))
        .drop("typical", "first_id")
    )


def name(
    groups: pl.Series, members: pl.DataFrame, before: pl.DataFrame | None, issued: int
) -> tuple[list[str], int]:
    """An id for each group, and how many have now been issued.

    A group takes the id of a story in `before` (record, story) if their common articles are most of one of
    them. So the larger part of a split story goes on, and the larger of two that merge.
    """
    ids: dict[int, str] = {}
    if before is not None:
        common = pl.col("len")
        pairs = members.join(before, on="record").group_by("group", "story").len()
        heirs = pairs.filter(
            2 * common >= pl.min_horizontal(common.sum().over("group"), common.sum().over("story"))
        )
        taken = set()
        for group, story, _ in heirs.sort(
            "len", "story", "group", descending=[True, False, False]
        ).iter_rows():
            if group not in ids and story not in taken:
                ids[group] = story
                taken.add(story)
    for group in groups:
        if group not in ids:
            issued += 1
            ids[group] = f"s{issued}"
    return [ids[group] for group in groups], issued
