"""Each benchmark adds rows to its file's table, for docs/performance.md. The targets are listed
apart, at the end. No benchmark asserts a time."""

import csv
import os
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from time import perf_counter

import pytest

import fewest

TABLES = defaultdict(list)
TARGETS = []
DATA = Path(__file__).parents[2] / "shared" / "data"


def readable(seconds):
    unit, size = ("s", 1) if seconds >= 1 else ("ms", 1e-3) if seconds >= 1e-3 else ("µs", 1e-6)
    return f"{float(f'{seconds / size:.3g}'):,g} {unit}"


class Race:
    """Times Fewest and its peers in turn, so that a busy moment hits both; the best time counts."""

    def __init__(self, benchmark, title):
        self.benchmark, self.title = benchmark, title

    def run(self, ours, peers=None, rounds=5, peer_rounds=None):
        times, turns = defaultdict(list), iter(range(rounds + 1))

        def run_peers():
            if next(turns) < (peer_rounds or rounds):
                for name, peer in (peers or {}).items():
                    started = perf_counter()
                    self.answers[name] = peer()
                    times[name].append(perf_counter() - started)

        self.answers = {}
        self.answer = self.benchmark.pedantic(ours, setup=run_peers, rounds=rounds)
        self.seconds = self.benchmark.stats.stats.min
        self.peers = {name: min(each) for name, each in times.items()}

    def faster(self, work, target=None, detail=""):
        name = min(self.peers, key=self.peers.get)
        ratio = self.peers[name] / self.seconds
        shown = f"{ratio:,.0f}" if ratio >= 10 else f"{ratio:.2f}"
        against = f"{name}: {readable(self.peers[name])}"
        measured = readable(self.seconds) + detail
        met = target and ratio >= target
        self.row(work, measured, against, f"{shown}× faster", target and f"{target:,}×", met)

    def at_most(self, work, target):
        [(name, seconds)] = self.peers.items()
        ratio = self.seconds / seconds
        against = f"{name}: {readable(seconds)}"
        self.row(
            work,
            readable(self.seconds),
            against,
            f"{ratio:.2f}× as long",
            f"{target}×",
            ratio <= target,
        )

    def about(self, work, seconds, target, detail=""):
        """A target of "about" so long is met within half as much again."""
        self.row(
            work,
            readable(seconds) + detail,
            "",
            "",
            target and f"about {readable(target)}",
            target and seconds <= 1.5 * target,
        )

    def row(self, work, measured, against="", ratio="", target=None, met=None):
        TABLES[self.title].append((work, measured, against, ratio))
        if target:
            TARGETS.append((work, ratio or measured, target, "yes" if met else "**no**"))


@pytest.fixture
def race(benchmark, request):
    return Race(benchmark, request.module.TITLE)


@pytest.fixture(scope="session", autouse=True)
def environment(tmp_path_factory):
    os.environ["FEWEST_CACHE"] = str(tmp_path_factory.mktemp("cache"))
    os.environ.pop("PYTHONUNBUFFERED", None)  # Containers set it; it costs a write for each line.


@pytest.fixture(scope="session")
def huge():
    return fewest.WordGraph("huge")


@pytest.fixture(scope="session")
def polish():
    if not os.path.exists("/usr/share/dict/polish"):
        pytest.skip("needs Debian's wpolish")
    return "/usr/share/dict/polish"


@pytest.fixture(scope="session")
def release_1_1():
    """A Python that has release 1.1, with its `jit` extra."""
    if "FEWEST_1_1_PYTHON" not in os.environ:
        pytest.skip("needs FEWEST_1_1_PYTHON")
    return os.environ["FEWEST_1_1_PYTHON"]


@pytest.fixture(scope="session")
def published():
    def read(name):
        if not (DATA / name).exists():
            pytest.skip("the published instances are absent")
        with open(DATA / name) as file:
            return [
                row | {"tiles": fewest.Tiles(row["board"], goal="blank-first")}
                for row in csv.DictReader(file)
            ]

    return read


@pytest.fixture(scope="session")
def process():
    """Runs the installed command, or with no arguments a bare interpreter."""

    def run(*arguments, **variables):
        command = [Path(sys.executable).with_name("fewest"), *map(str, arguments)]
        if not arguments:
            command = [sys.executable, "-c", "pass"]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        subprocess.run(command, env=os.environ | variables, check=True, **quiet)

    return run


@pytest.fixture(scope="session")
def peak_memory():
    """Of a new interpreter that runs a script: (bytes at its peak, what it printed)."""

    def run(script):
        script += "\nprint(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
        *printed, peak = subprocess.check_output([sys.executable, "-c", script], text=True).split()
        return int(peak) * 1024, printed

    return run


def pytest_terminal_summary(terminalreporter):
    def write(title, header, rows):
        lines = [f"| {' | '.join(row)} |\n" for row in (header, ("---",) * len(header), *rows)]
        terminalreporter.write(f"\n## {title}\n\n{''.join(lines)}")

    for title, rows in TABLES.items():
        write(title, ("work", "Fewest", "peer", "ratio"), rows)
    write("Targets", ("work", "measured", "target", "met"), TARGETS)
