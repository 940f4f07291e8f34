"""The front of a series: latest.html, latest.json and the index page."""

from pathlib import Path

from conspectus.editions.series import Series
from conspectus.report.page import render_page


def update_front(series: Series) -> None:
    """Point `latest` at the newest finished edition, and list them all.

    Runs may do this at once, so each looks again after writing and repeats if an edition has appeared.
    """
    shown = None
    while (state := (dict(series.editions()), series.empty_days())) != shown:
        editions, empty = shown = state
        for kind in ("json", "html"):
            content = series.edition(max(editions)).read(f"report.{kind}") if editions else None
            if content is None:
                series.folder.remove(f"latest.{kind}")
            elif content != series.folder.read(f"latest.{kind}"):
                series.folder.write(f"latest.{kind}", content)
        rows = [
            {"day": day, "record": editions.get(day), "note": empty.get(day)}
            for day in sorted({*editions, *empty}, reverse=True)
        ]
        page = render_page(
            Path(__file__).with_name("index.html"), title="Editions", rows=rows, any=bool(editions)
        )
        series.folder.write("index.html", page.encode())
