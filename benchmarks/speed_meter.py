"""Wall time, CPU time and peak memory of a command with all its child processes, stage by stage."""

import resource
import subprocess
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

import psutil


@dataclass
class Cost:
    wall: float = 0
    cpu: float = 0
    gigabytes: float = 0

    def __str__(self) -> str:
        return f"{self.wall:.1f} s | {self.cpu:.1f} s | {self.gigabytes:.2f} GB"


@dataclass
class Measured:
    total: Cost = field(default_factory=Cost)
    stages: dict[str, Cost] = field(default_factory=dict)
    """From the previous "<stage>: done" line to this one's; stages that run side by side share their time."""
    output: str = ""


def measure(command: Sequence[object]) -> Measured:
    """Samples the process tree ten times a second. Memory is the sum of the resident sets."""
    result, cpu, lock = Measured(), {}, threading.Lock()
    current, start, before = Cost(), time.perf_counter(), _cpu_of_ended_children()
    process = subprocess.Popen(
        [str(part) for part in command], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )

    def sample() -> None:
        memory = 0
        with suppress(psutil.Error):
            root = psutil.Process(process.pid)
            for member in (root, *root.children(recursive=True)):
                with suppress(psutil.Error):
                    cpu[member.pid] = max(cpu.get(member.pid, 0), sum(member.cpu_times()[:2]))
                    memory += member.memory_info().rss
        current.gigabytes = max(current.gigabytes, memory / 1e9)

    def close(stage: str) -> None:
        nonlocal current
        with lock:
            sample()
            wall, used = time.perf_counter() - start, sum(cpu.values())
            current.wall, current.cpu = wall - result.total.wall, used - result.total.cpu
            result.total = Cost(wall, used, max(result.total.gigabytes, current.gigabytes))
            result.stages[stage], current = current, Cost()

    def watch() -> None:
        while process.poll() is None:
            with lock:
                sample()
            time.sleep(0.1)

    threading.Thread(target=watch, daemon=True).start()
    assert process.stdout
    for line in process.stdout:
        result.output += line
        if line.endswith(": done\n"):
            close(line.removesuffix(": done\n"))
    if process.wait():
        raise SystemExit(result.output)
    close("exit")
    # The samples miss each process's last moments, and the system's count misses orphans.
    result.total.cpu = max(result.total.cpu, _cpu_of_ended_children() - before)
    return result


def _cpu_of_ended_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
