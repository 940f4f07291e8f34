"""Three weeks of news from the fictional country of Norland.

newsroom.txt has a block for each story: its label, first day and number of articles, then a title, a lead
and further sentences. Every article picks its own sentences, and its own wording from each {this|that}.
"""

import json
import random
import re
from datetime import date, timedelta
from pathlib import Path

OUTLETS = ("Averil Courier", "Norland Times", "Dunmarrow Post", "Tarn Valley Herald", "Coastal Wire")
_CHOICE = re.compile(r"\{([^}]*)\}")


def articles(seed: int = 0, start: date = date(2025, 3, 3)) -> list[dict]:
    """76 articles in date order: 12 stories under 4 labels, over the 20 days from `start`."""
    chance = random.Random(seed)

    def worded(line: str) -> str:
        return _CHOICE.sub(lambda found: chance.choice(found[1].split("|")), line)

    rows = []
    blocks = Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").strip().split("\n\n")
    for story, block in enumerate(blocks):
        head, title, lead, *details = block.splitlines()
        label, first, count = head.split(" | ")
        for n in range(int(count)):
            kept = sorted(chance.sample(range(len(details)), chance.choice((5, 6))))
            outlet, key = OUTLETS[(story + n) % len(OUTLETS)], f"{label}-{story:02}-{n}"
            rows.append(
                {
                    "id": key,
                    "title": worded(title),
                    "text": "\n\n".join(map(worded, [lead, *(details[at] for at in kept)])),
                    "published": f"{start + timedelta(int(first) + n * 4 // int(count))}T{8 + n:02}:00:00+00:00",
                    "source": outlet,
                    "url": f"https://{outlet.lower().replace(' ', '-')}.example/{key}",
                    "label": label,
                }
            )
    return sorted(rows, key=lambda row: (row["published"], row["id"]))


def write(path: Path, rows: list[dict]) -> Path:
    """Save articles as JSON Lines."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path
