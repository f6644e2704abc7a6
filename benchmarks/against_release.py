"""Is anything slower than in a release? Install each in an environment of its own, and run

    python benchmarks/against_release.py OLD/bin/python NEW/bin/python [PART OF A NAME]

The two take turns at each piece of work, and each gets its best time.
"""

import csv
import os
import random
import runpy
import subprocess
import sys
import tempfile
from functools import cache, partial
from pathlib import Path
from time import perf_counter

EXAMPLES = Path(__file__).parents[1] / "examples"
KORF = Path(__file__).parents[2] / "shared" / "data" / "korf-100.csv"
POLISH = "/usr/share/dict/polish"
SECONDS_EACH, LEAST_ROUNDS, LONG_ROUND = 2.5, 3, 5


def workloads():
    """Each name, with a function that sets the work up and returns it. Only public names."""
    import fewest

    huge = cache(lambda: fewest.WordGraph("huge"))

    def pairs(count):
        reached = [w for w, d in zip(huge().words, huge().distances("war"), strict=True) if d >= 0]
        return [random.Random(seed).sample(reached, 2) for seed in range(count)]

    def solving(problems, **options):
        return lambda: [fewest.solve(problem, **options) for problem in problems]

    def ladders(count, **options):
        return solving([fewest.Ladder(*pair, huge()) for pair in pairs(count)], **options)

    def boards(side, count, depth=None, **options):
        some = [fewest.Tiles.random(side, side, depth=depth, seed=seed) for seed in range(count)]
        return solving(some, **options)

    def levels(side, count, **options):
        return solving([fewest.Blocks.random(side, side, seed=n, **options) for n in range(count)])

    def paths():
        some = pairs(1000)
        return lambda: [huge().path(*pair) for pair in some]

    def maze():
        chance = random.Random(1)
        text = "\n".join("".join(chance.choices("123456789#", k=200)) for _ in range(200))
        return solving([runpy.run_path(EXAMPLES / "maze.py")["Maze"](text)])

    def command(*arguments):
        line = [Path(sys.executable).with_name("fewest"), *arguments]
        return lambda: subprocess.run(line, check=True, capture_output=True)

    def batch():
        Path("pairs").write_text("".join(f"{a} {b}\n" for a, b in pairs(20_000)))
        return command("ladder", "--dict", "huge", "--batch", "pairs")

    def with_tables():
        command("cache", "build", "4x4")()
        return boards(4, 100, jobs=1)

    def korfs():
        with open(KORF) as file:
            rows = sorted(csv.DictReader(file), key=lambda row: int(row["manhattan_idastar_nodes"]))
        some = [fewest.Tiles(row["board"], goal="blank-first") for row in rows[5:25]]
        return solving(some, algorithm="idastar", heuristic="manhattan")

    def hard_board(rank):
        command("cache", "build", "5x5")()
        with open(KORF.with_name("korf-felner-50.csv")) as file:
            rows = sorted(csv.DictReader(file), key=lambda row: int(row["published_nodes"]))
        return solving([fewest.Tiles(rows[rank]["board"], goal="blank-first")])

    polish = {"building Polish": lambda: lambda: fewest.WordGraph(POLISH)}
    return {
        "a cold ladder": lambda: command("ladder", "war", "peace"),
        "a cold 8-puzzle": lambda: command("tiles", "867254301"),
        "building huge": lambda: lambda: fewest.WordGraph("huge"),
        **(polish if os.path.exists(POLISH) else {}),
        "the diameter of huge": lambda: lambda: fewest.diameter(huge()),
        "graph.path": paths,
        "a batch of ladders": batch,
        **{
            f"{name} on ladders": lambda name=name: ladders(12, algorithm=name)
            for name in ("bfs", "ucs", "astar", "bidirectional", "dfs")
        },
        "a maze in Python": maze,
        "the start is the goal": lambda: solving(
            [fewest.Ladder("war", "war")] * 1000, algorithm="astar"
        ),
        **{
            f"{name} on 8-puzzles": lambda name=name: boards(3, 24, 26, algorithm=name)
            for name in ("astar", "idastar")
        },
        **({"idastar on Korf's boards": korfs} if KORF.exists() else {}),
        "ids on 8-puzzles": lambda: boards(3, 6, 20, algorithm="ids"),
        "15-puzzles, with tables": with_tables,
        "quick on 24-puzzles": lambda: boards(5, 3, algorithm="quick"),
        "5x5 levels": lambda: levels(5, 100),
        "8x8 levels": lambda: levels(8, 10, diamonds=9, pieces="full"),
        "trays": lambda: levels(8, 100, diamonds=0, pieces="full"),
        **(
            {f"24-puzzle, easiest {rank + 1}": partial(hard_board, rank) for rank in range(10)}
            if KORF.exists()
            else {}
        ),
    }


def serve():
    """Does the work that each line names, and answers with its time."""
    makers = workloads()
    print(*makers, sep="\t", flush=True)
    prepared = cache(lambda name: makers[name]())
    for line in sys.stdin:
        work = prepared(line.strip())
        started = perf_counter()
        work()
        print(perf_counter() - started, flush=True)


def race(pythons, part=""):
    with tempfile.TemporaryDirectory() as scratch:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        servers = [
            subprocess.Popen(
                [os.path.abspath(python), os.path.abspath(__file__)],
                cwd=scratch,
                env=os.environ | {"FEWEST_CACHE": f"cache{number}", "PYTHONUNBUFFERED": ""},
                **pipes,
            )
            for number, python in enumerate(pythons)
        ]
        names, _ = (server.stdout.readline().strip().split("\t") for server in servers)
        for name in filter(lambda name: part in name, names):
            times = [], []
            while (spent := sum(map(sum, times))) < SECONDS_EACH or (
                len(times[0]) < LEAST_ROUNDS and spent < LONG_ROUND
            ):
                for server, own in zip(servers, times, strict=True):
                    print(name, file=server.stdin, flush=True)
                    own.append(float(server.stdout.readline()))
            old, new = map(min, times)
            print(f"{name:<28}{old * 1e3:9.2f} ms {new * 1e3:9.2f} ms {new / old:6.2f}× as long")
        for server in servers:
            server.communicate()


if __name__ == "__main__":
    race(sys.argv[1:3], *sys.argv[3:]) if sys.argv[1:] else serve()
