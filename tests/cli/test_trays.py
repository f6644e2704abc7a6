"""Woody Block's boxes and trays, on the command line."""

from pathlib import Path

import fewest

BOX = Path(__file__).parent.parent / "inputs" / "woodoku-box.txt"


def test_a_box_is_cleared_by_the_flag_and_by_a_level(run):
    assert run("blocks", BOX, "--pieces", "x", "--json").json[0]["cost"] == 9
    assert "completes box 1" in run("blocks", BOX, "--pieces", "x", "--boxes").out
    Path("a.toml").write_text(f'boxes = true\npieces = "x"\nboard = """\n{BOX.read_text()}"""')
    assert run("blocks", "a.toml", "--json").json[0]["cost"] == 0
    assert fewest.solve(fewest.Blocks.read("a.toml")).cost == 0
    Path("a.toml").write_text(Path("a.toml").read_text().replace("true", '"no"'))
    assert run("blocks", "a.toml").status == 2


def test_a_printed_level_keeps_its_boxes(run):
    flags = "--random", "9x9", "--boxes", "--pieces", "woodoku", "--count", 5, "--seed", 1
    flags += "--goal", "survive"
    Path("batch").write_text(run("blocks", *flags, "--print").out)
    drawn, read = (run("blocks", *each, "--json").json for each in (flags, ("--batch", "batch")))
    assert [row["states"] for row in drawn] == [row["states"] for row in read]


def test_a_tray_that_cannot_be_placed_shows_the_most_that_can(run):
    done = run("blocks", "x../.x./..x", "--pieces", "x,xx,xxx/xxx/xxx", "--lines", "stay")
    assert done.status == 1
    assert "The most that can be placed is 2 of the 3 pieces" in done.err
    assert "\n2. " in done.out
    assert "No piece fits" in run("blocks", "x./.x", "--pieces", "xx").err


def test_a_short_list_of_pieces_with_diamonds_points_to_collect(run):
    level = "blocks", "x*../..../...*", "--pieces", "xx,x"
    assert "--goal collect" in run(*level).err
    assert "endless" not in run(*level, "--goal", "diamonds").err
    assert "1 diamond left: the fewest possible" in run(*level[:3], "xx", "--goal", "collect").err
