"""The files of the output folder: aspects.json, the table of texts and the page."""

import json
from collections.abc import Sequence
from typing import Any

import numpy as np
import polars as pl

from conspectus.analysis.topics.bags import groups_of
from conspectus.aspects.breakdown import breakdown
from conspectus.aspects.distinct_texts import Pool
from conspectus.aspects.families import families
from conspectus.aspects.other_aspect import other_last
from conspectus.aspects.page import Findings, aspects_document, aspects_page
from conspectus.aspects.records import Aspect
from conspectus.assistant.decisions import warnings_of
from conspectus.report.model import Assistance
from conspectus.report.wording import counted
from conspectus.settings.aspects import AspectSettings
from conspectus.store.artifact import FORMAT
from conspectus.store.store import parquet_bytes

_COLUMNS = ("id", "aspect", "title", "text", "fit", "reason", "label", "file", "row")
_RELATED, _RELATED_COSINE = 3, 0.55
_FORMULA = r"^(\s*[=+\-@＝＋－＠]|[\t\r\n])"


def output_files(
    rows: pl.DataFrame,
    pool: Pool,
    labels: np.ndarray,
    descriptions: Sequence[dict[str, Any]],
    warnings: Sequence[str],
    settings: AspectSettings,
    assistance: Assistance | None = None,
) -> tuple[dict[str, bytes], dict[str, Any]]:
    """The files by name, and an outline of them for run.json."""
    labels = other_last(labels)
    centres = np.array([pool.take(group).centre for group in groups_of(labels)])
    texts = pl.DataFrame({"aspect": labels + 1, "fit": _fits(pool, labels, centres)}).with_columns(
        place=pl.int_range(pl.len()), title=pl.Series([d["title"] for d in descriptions]).gather(labels)
    )
    table = rows.join(texts, on="place", how="left", maintain_order="left")
    aspects = _aspects(table, descriptions, centres)
    assigned = int(pool.counts.sum())
    counts = {"read": table.height, "assigned": assigned, "left_out": table.height - assigned}
    warnings = [*warnings, *_warnings(aspects, settings.grouping.k)]
    method = "jads" if settings.models.jads else settings.summary.method
    heading: dict[str, Any] = {"method": method, "counts": counts, "warnings": warnings}
    if assistance:
        warnings += [warning.removesuffix(".") for warning in warnings_of(assistance)]
        heading["assistant"] = assistance.model_dump()
        for aspect, description in zip(aspects, descriptions, strict=True):
            if "heading_kind" in description:
                aspect["heading_kind"] = description["heading_kind"]
    named = [aspect for aspect in aspects if not aspect["other"]]
    kin, groups, exported = families(named, centres[: len(named)]), None, table.select(_COLUMNS)
    if settings.breakdown.by:
        groups, cells = breakdown(table, settings.breakdown.by)
        for aspect, own in zip(aspects, cells, strict=True):
            aspect["breakdown"] = own
        exported = exported.with_columns(table["group"].cast(pl.String))
    content = {"format": FORMAT, **heading, "aspects": aspects, "families": kin, "breakdown": groups}
    found = Findings(aspects, kin, groups, quoted=method == "extractive", warnings=warnings)
    files = {
        "aspects.json": json.dumps(content, indent=1, ensure_ascii=False).encode(),
        "aspects.parquet": parquet_bytes(exported),
        "aspects.csv": spreadsheet(exported),
        "aspects.html": aspects_page(aspects_document(found, table, settings)).encode(),
    }
    return files, heading | {
        "aspects": [
            {"title": a["title"], "size": a["size"], "share": a["share"], "other": a["other"]}
            for a in aspects
        ]
    }


def spreadsheet(table: pl.DataFrame) -> bytes:
    """CSV that a spreadsheet opens as UTF-8, with an apostrophe before text that it would run."""
    guarded = table.with_columns(pl.col(pl.String).str.replace(_FORMULA, "'${1}"))
    return guarded.write_csv(quote_style="non_numeric").encode("utf-8-sig")


def _fits(pool: Pool, labels: np.ndarray, centres: np.ndarray) -> np.ndarray:
    return (pool.vectors @ centres.T)[np.arange(len(labels)), labels].astype(float).round(3)


def _aspects(
    table: pl.DataFrame, descriptions: Sequence[dict[str, Any]], centres: np.ndarray
) -> list[Aspect]:
    assigned = table.drop_nulls("aspect")
    members = assigned.group_by("aspect").agg("id").sort("aspect")["id"].to_list()
    first_id = dict(assigned.unique("place", keep="first").select("place", "id").rows())
    cosines = centres @ centres.T
    np.fill_diagonal(cosines, -1)
    if descriptions[-1]["other"]:
        cosines[-1] = cosines[:, -1] = -1
    return [
        {
            "id": str(number + 1),
            "title": description["title"],
            "summary": description["summary"],
            "size": len(ids),
            "share": len(ids) / assigned.height,
            "keywords": description["keywords"],
            "quotes": [
                {"text": quote["text"], "member": first_id[quote["place"]], "nearest": quote["nearest"]}
                for quote in description["quotes"]
            ],
            "unsupported": description["unsupported"],
            "related": [str(at + 1) for at in np.argsort(-near)[:_RELATED] if near[at] >= _RELATED_COSINE],
            "other": description["other"],
            "members": ids,
        }
        for number, (description, ids, near) in enumerate(zip(descriptions, members, cosines, strict=True))
    ]


def _warnings(aspects: Sequence[Aspect], k: int | None) -> list[str]:
    warnings = []
    if k and len(aspects) < k:
        warnings.append(f"{k} aspects were asked for, and only {len(aspects)} could be told apart")
    if flagged := sum(bool(aspect["unsupported"]) for aspect in aspects):
        warnings.append(
            f"names or numbers that no text has are flagged in {counted(flagged, 'summary', 'summaries')}"
        )
    return warnings
