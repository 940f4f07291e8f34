"""Stories as the report uses them: placed in a leaf, ranked and named."""

import polars as pl

# Members are rows of: record, id, leaf, section, published, copies, outlets, group, centrality.


def place(members: pl.DataFrame) -> pl.DataFrame:
    """Add `home`, the leaf that tells each group: the one that holds most of it. Every leaf tells at least one."""
    shares = (
        members.group_by("group", "leaf")
        .agg(held=pl.len(), weight=pl.col("centrality").sum().round(4))
        .sort("held", "weight", "leaf", "group", descending=[True, True, False, False])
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


def name(stories: pl.DataFrame, members: pl.DataFrame, before: pl.DataFrame | None, issued: int) -> list[int]:
    """A number for each story: that of the story in `before` (record, number) that it continues, else a new one."""
    numbers: dict[int, int] = {}
    if before is not None:
        shared = members.join(before, on="record").group_by("group", "number").len()
        # An earlier story goes on where most of its articles are, and a merger keeps the larger one's number.
        heirs = shared.sort("len", "number", "group", descending=[True, False, False]).filter(
            2 * pl.col("len")
            >= pl.col("len").sum().over("group").clip(upper_bound=pl.col("len").sum().over("number"))
        )
        taken = set()
        for group, number, _ in heirs.iter_rows():
            if group not in numbers and number not in taken:
                numbers[group] = number
                taken.add(number)
    for group in stories["group"]:
        if group not in numbers:
            numbers[group] = issued = issued + 1
    return [numbers[group] for group in stories["group"]]
