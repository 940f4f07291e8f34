"""Sixty nights of one series with seeded faults, beside the same nights without them.

CONSPECTUS_TEST_DATA=FOLDER python -m benchmarks.soak

Both feeds hold NewsArticles under new dates, with late and withdrawn articles. One series is left alone. The other
is made by the command over a store on MinIO, is pruned each night, and meets kills, garbled files and outages. After a
night that fails, the fault is mended and the command is run again, as an operator would. The text in the
pruned store should stay level, and only the ids and fingerprints of the archive should grow.
"""

import argparse
import json
import os
import random
import subprocess
import tempfile
import time
from collections import Counter
from datetime import date, timedelta
from pathlib import Path

import polars as pl

from conspectus.erasure.prune import prune
from conspectus.store.folder import Folder
from conspectus.store.store import Store
from tests.minio import Minio
from tests.servers import BIN, background, kill, prefect_api

FIRST, A_NIGHT, WINDOW, KEPT_NIGHTS = date(2025, 1, 1), 20, 7, 3
FAULTS = {"none": 5, "kill": 3, "garbled file": 1, "short outage": 1, "long outage": 0.5}
STORE = "s3://soak/store"
PARTS = {
    "artifacts/shard": "the archive's text",
    "artifacts/ingest": "its ids and fingerprints",
    "artifacts/pruned-shard": "its ids and fingerprints",
}


def deliveries(nights: int, chance: random.Random) -> list[list[str]]:
    """Each night's lines. One article in ten is up to three nights late, and one in forty is withdrawn."""
    corpus = pl.read_ndjson(Path(os.environ["CONSPECTUS_TEST_DATA"]) / "news-articles.jsonl.gz")
    rows = corpus.drop_nulls("published").sort("published", "id").tail(nights * A_NIGHT).to_dicts()
    lines: list[list[str]] = [[] for _ in range(nights + 8)]
    for at, row in enumerate(rows):
        night = at // A_NIGHT
        row["published"] = str(FIRST + timedelta(night))
        arrives = night + (chance.randint(1, 3) if chance.random() < 0.1 else 0)
        lines[arrives].append(json.dumps(row))
        if chance.random() < 0.025:
            notice = {"id": row["id"], "published": row["published"], "action": "del"}
            lines[arrives + chance.randint(1, 4)].append(json.dumps(notice))
    return lines[:nights]


def run_night(folder: Path, day: date, minio: Minio, fault: str = "none", after: float = 0) -> int:
    """The command's exit status. A kill or an outage comes `after` so many seconds."""
    command = [BIN / "conspectus", "nightly", folder / "feed", "--out", folder / "faulty", "--store", STORE]
    with background([*command, "--date", day, "--window", WINDOW], log=folder / "log") as run:
        try:
            return run.wait(after if fault == "kill" or "outage" in fault else 900)
        except subprocess.TimeoutExpired:
            if "outage" not in fault:
                kill(run)
                return run.returncode
        minio.stop()
        if fault == "short outage":
            time.sleep(4)
        else:
            run.wait(1800)
        minio.start()
        return run.wait(900)


def files_of(edition: Path) -> dict[str, bytes]:
    whole = (edition / "run.json").is_file()
    files = (path for path in edition.rglob("*") if whole and path.is_file() and path.name != "run.json")
    return {str(path.relative_to(edition)): path.read_bytes() for path in files}


def megabytes() -> Counter[str]:
    sizes: Counter[str] = Counter()
    for name, size in Folder(STORE).sizes().items():
        sizes[PARTS.get("/".join(name.split("/")[:2]), "the rest")] += size / 1e6
    return sizes


def print_sizes(nights: list[Counter[str]]) -> None:
    """After the first night, every tenth and the last."""
    columns = [*dict.fromkeys(PARTS.values()), "the rest"]
    print(f"\n| MB in the store after night | {' | '.join(columns)} |\n|--:|{'--:|' * len(columns)}")
    for night in sorted({1, *range(10, len(nights), 10), len(nights)}):
        print(f"| {night} | {' | '.join(f'{nights[night - 1][name]:.2f}' for name in columns)} |")


def soak(folder: Path, minio: Minio, nights: int, seed: int) -> Counter[tuple[str, str]]:
    from flows.nightly import nightly

    chance, outcomes, starts, usual = random.Random(seed), Counter(), [], 10.0
    sizes: list[Counter[str]] = []
    (folder / "feed").mkdir()
    for night, lines in enumerate(deliveries(nights, chance)):
        day, [fault] = FIRST + timedelta(night), chance.choices([*FAULTS], [*FAULTS.values()])
        file = folder / f"feed/{day}.jsonl"
        file.write_text("\n".join(lines))
        settings = {"nightly": {"window": WINDOW}}
        nightly([str(folder / "feed")], str(folder / "calm"), day, str(folder / "store"), settings)
        expected, edition = files_of(folder / f"calm/{day}"), folder / f"faulty/{day}"
        assert expected

        if fault == "garbled file":
            spared = chance.choice([0, 3])
            file.write_text("\n".join([*lines[:spared], *(line[:60] for line in lines[spared:])]))
        starts.append(time.monotonic())
        failed = run_night(folder, day, minio, fault, usual * chance.uniform(0.3, 1))
        if fault == "none":
            usual = time.monotonic() - starts[-1]
        # A run that failed may have finished its edition, but must not leave another.
        wrong = files_of(edition) != expected and (not failed or files_of(edition))
        if failed or wrong:  # or one wrong night would make all later ones so
            file.write_text("\n".join(lines))
            wrong = run_night(folder, day, minio) or wrong or files_of(edition) != expected
        wrong = wrong or (folder / "faulty/latest.json").read_bytes() != expected["report.json"]
        outcome = "wrong" if wrong else "failed, then equal" if failed else "equal"
        outcomes[fault, outcome] += 1

        Folder(STORE).fs.invalidate_cache()
        prune(Store(STORE), timedelta(seconds=time.monotonic() - starts[-KEPT_NIGHTS:][0]))
        sizes.append(megabytes())
        print(f"{night + 1}: {fault}: {outcome}; store {sizes[-1].total():.1f} MB", flush=True)
    print_sizes(sizes)
    return outcomes


def main(folder: Path, nights: int, seed: int) -> None:
    import s3fs
    from prefect.settings import PREFECT_API_URL, PREFECT_LOGGING_LEVEL, temporary_settings

    minio = Minio(folder)
    with (
        prefect_api(folder) as url,
        temporary_settings({PREFECT_API_URL: url, PREFECT_LOGGING_LEVEL: "ERROR"}),
    ):
        os.environ.update(minio.environment, PREFECT_API_URL=url)
        try:
            minio.start()
            s3fs.S3FileSystem().mkdir("soak")
            outcomes = soak(folder, minio, nights, seed)
        finally:
            minio.stop()
    kinds = ("equal", "failed, then equal", "wrong")
    print(f"\n| Fault | {' | '.join(kinds)} |\n|---|--:|--:|--:|")
    for fault in FAULTS:
        print(f"| {fault} | {' | '.join(str(outcomes[fault, kind]) for kind in kinds)} |")
    raise SystemExit(any(kind == "wrong" for _, kind in outcomes))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nights", type=int, default=60)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--keep", type=Path, help="an empty folder to work in; by default a temporary one")
    arguments = parser.parse_args()
    os.environ.update(
        DO_NOT_TRACK="1", PREFECT_SERVER_ANALYTICS_ENABLED="false", PREFECT_LOGGING_LEVEL="ERROR"
    )
    with tempfile.TemporaryDirectory() as scratch:
        main(arguments.keep or Path(scratch), arguments.nights, arguments.seed)
