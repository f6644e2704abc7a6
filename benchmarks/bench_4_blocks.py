"""Levels are Blocks.random, with seeds from 0: a third filled, diamonds in filled cells."""

from statistics import mean, median

import games
import plain
import pytest

import fewest

TITLE = "Woody Block"


def levels(count, side, **options):
    return [fewest.Blocks.random(side, side, seed=seed, **options) for seed in range(count)]


def costs(some):
    return [fewest.solve(level).cost for level in some]


@pytest.mark.parametrize(
    ("filled", "name", "target"), [(0, "empty but for", 200), (1 / 3, "a third filled, with", None)]
)
def test_small_levels(race, filled, name, target):
    some = [level for count in range(1, 6) for level in levels(8, 5, diamonds=count, filled=filled)]
    race.run(
        lambda: costs(some),
        {"breadth-first in Python": lambda: list(map(plain.blocks_bfs, some))},
        15,
        2,
    )
    assert race.answer == race.answers["breadth-first in Python"]
    race.faster(f"40 levels of 5×5, {name} 1 to 5 diamonds", target)


@pytest.mark.parametrize(("pieces", "target"), [("default", None), ("full", 0.03)])
def test_phone_levels(race, pieces, target):
    some = levels(30, 8, diamonds=12, pieces=pieces)
    race.run(lambda: [fewest.solve(level, max_seconds=30) for level in some], rounds=1)
    proved = sum(result.status != "limit" for result in race.answer)
    seconds = median(result.seconds for result in race.answer)
    race.about(
        f"8×8, 12 diamonds, the `{pieces}` pieces (median)",
        seconds,
        target,
        f"; {proved} of 30 proved",
    )


def test_large_levels(race):
    some = levels(20, 10, diamonds=10, pieces="full")
    race.run(lambda: [fewest.solve(level, max_seconds=10) for level in some], rounds=1)
    solved = sum(result.status == "solved" for result in race.answer)
    measured = f"{solved} of 20; median {median(result.seconds for result in race.answer):.2f} s"
    race.row(
        "10×10, 10 diamonds, the `full` pieces, solved within 10 s",
        measured,
        "",
        "",
        "18 of 20",
        solved >= 18,
    )


def test_trays(race):
    some = levels(100, 8, diamonds=0, pieces="full")
    race.run(
        lambda: costs(some),
        {"every order, memoised, in Python": lambda: list(map(plain.best_tray, some))},
        15,
        2,
    )
    assert race.answer == race.answers.popitem()[1]
    race.faster("100 trays of three on 8×8")


@pytest.mark.parametrize(
    ("game", "trays", "lasting", "seconds"),
    [
        ("woodoku", 750_000, 200_000, 5e-4),
        ("8x8", 300_000, 10_000, 5e-4),
        ("10x10", 50_000, 0, 2e-3),
    ],
)
def test_survival(race, game, trays, lasting, seconds):
    race.run(lambda: games.measure(game, trays), rounds=1)
    trays, deaths, each = race.answer
    length = trays / max(deaths, 1)
    measured = f"{length:,.0f} trays a game ({deaths} deaths in {trays:,})"
    peer = ("blokie: 91,670, by its own count", f"{length / 91_670:.2f}× as long")
    race.row(
        f"`survive`, {game}",
        measured,
        *peer * (game == "woodoku") or ("", ""),
        lasting and f"{lasting:,}",
        length >= lasting,
    )
    race.row(
        f"a tray, {game}", f"{each * 1e3:.2f} ms", "", "", f"{seconds * 1e3:g} ms", each <= seconds
    )


def test_score(race):
    race.run(lambda: games.measure_score(256), rounds=1)
    usual, middle, each = race.answer
    best = 1_631_956
    measured = f"a mean of {usual:,.0f} points, and a median of {middle:,.0f}"
    peer = f"Block-Blast-AI: {best:,}, by its own count", f"{usual / best:.2f}× the points"
    race.row("`score`, 256 games", measured, *peer, f"{best:,}", usual > best)
    race.row("a tray, `score`", f"{each * 1e3:.2f} ms", "", "", "1 ms", each <= 1e-3)


@pytest.mark.parametrize("pieces", ["default", "full"])
def test_anytime_on_large_levels(race, pieces):
    some = levels(20, 10, diamonds=25, pieces=pieces)

    def solve(level):
        times = []
        report = lambda now: now.best and times.append(now.seconds)  # noqa: E731
        return fewest.solve(level, algorithm="anytime", max_seconds=0.5, progress=report), times

    race.run(lambda: list(map(solve, some)), rounds=1)
    first = [times[0] for _, times in race.answer if times]
    cost = mean(result.cost for result, times in race.answer if times)
    bound = mean(result.lower_bound for result, times in race.answer if times)
    race.row(
        f"`anytime`, 10×10, 25 diamonds, the `{pieces}` pieces",
        f"{len(first)} of 20 solved within {max(first) * 1e3:.0f} ms; {cost:.1f} pieces at 0.5 s",
        f"its lower bound: {bound:.1f}",
        "",
        "all within 1 s",
        len(first) == 20,
    )


@pytest.mark.parametrize("pieces", ["default", "full"])
def test_anytime_against_the_optimum(race, pieces):
    some = levels(20, 8, diamonds=12, pieces=pieces)
    race.run(
        lambda: [fewest.solve(x, algorithm="anytime", max_seconds=0.1) for x in some], rounds=1
    )
    ratio = mean(
        result.cost / least for result, least in zip(race.answer, costs(some), strict=True)
    )
    work = f"`anytime`, 8×8, 12 diamonds, the `{pieces}` pieces"
    race.row(work, "0.1 s", "the optimum", f"{ratio:.3f}× the pieces", "1.05×", ratio <= 1.05)


@pytest.mark.parametrize(
    ("side", "pieces"), [(8, "default"), (8, "full"), (10, "default"), (10, "full")]
)
def test_where_exact_solving_ends(race, side, pieces):
    def proved(diamonds):
        some = levels(6, side, diamonds=diamonds, pieces=pieces)
        return sum(fewest.solve(level, max_seconds=1).status != "limit" for level in some)

    race.run(lambda: [proved(diamonds) for diamonds in (8, 14, 20)], rounds=1)
    work = f"{side}×{side}, the `{pieces}` pieces, 8 / 14 / 20 diamonds: proved within 1 s"
    race.row(work, " / ".join(map(str, race.answer)) + " of 6")
