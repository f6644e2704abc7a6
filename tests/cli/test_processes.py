"""The command as a process of its own: terminals, signals, pipes, and a mean environment."""

import json
import os
import signal
import subprocess
import sys

import pytest

pexpect = pytest.importorskip("pexpect")
pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")]
FEWEST = [sys.executable, "-m", "fewest"]


def shell(script, **options):
    script = f'fewest() {{ "{sys.executable}" -m fewest "$@"; }}; {script}'
    return subprocess.run(["bash", "-c", script], capture_output=True, text=True, **options)


def terminal(*arguments, **variables):
    environment = os.environ | {"TERM": "xterm"} | variables

    # A job in the background, such as CI, may have inherited an ignored Ctrl-C.
    def hear_ctrl_c():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    return pexpect.spawn(
        FEWEST[0],
        [*FEWEST[1:], *arguments],
        env=environment,
        preexec_fn=hear_ctrl_c,
        encoding="utf-8",
        timeout=60,
    )


def ending(session):
    session.expect(pexpect.EOF)
    session.close()
    assert "Traceback" not in session.before
    return session.exitstatus


@pytest.mark.parametrize(("key", "status"), [("d", 0), ("c", 130)])
def test_the_prompt_answers_again_and_again_and_survives_a_typo(key, status):
    session = terminal("ladder")
    for wait, reply in [
        ("Enter start word:", "ar\x01w"),  # Ctrl-A goes to the start of the line.
        ("Enter end word:", "peice"),
        ("Did you mean.*Enter end word:", "peace"),
        ("pare.*Enter start word:", "cat"),
        ("Enter end word:", "dog"),
    ]:
        session.expect(wait)
        session.sendline(reply)
    session.expect("cog.*Enter start word:")
    session.sendcontrol(key)
    assert ending(session) == status


def test_a_board_is_asked_for_row_by_row():
    session = terminal("tiles")
    for wait, reply in [
        ("Row 1:", "1 2 3"),
        ("Row 2:", "4 5"),
        ("Row 2:", "4 5 6"),
        ("Row 3:", "7 _ 8"),
    ]:
        session.expect(wait)
        session.sendline(reply)
    session.expect("slide 8 left")
    assert ending(session) == 0


@pytest.mark.parametrize(
    ("arguments", "sign"),
    [
        ("tiles --random 7x7 --seed 1", "--quick"),
        ("tiles --random 4x4 --seed 1 --algorithm bfs", "expanded"),
        ("tiles --random 7x7 --count 9", "expanded"),
        ("blocks --random 11x11 --diamonds 40 --seed 1 --pieces full", "expanded"),
        ("cache build 4x4", "building table 1 of 2"),
        ("compare tiles --random 4x4 --algorithms bfs", "expanded"),
    ],
)
def test_long_work_shows_progress_and_ends_on_ctrl_c(arguments, sign, tmp_path):
    session = terminal(*arguments.split(), FEWEST_CACHE=str(tmp_path))
    session.expect(sign)
    session.sendintr()
    assert ending(session) == 130
    assert not list(tmp_path.glob("*.partial"))


def test_an_interrupted_diameter_prints_the_best_so_far(tmp_path):
    # All words of this cube are equally far out, so each needs a search of its own.
    words = (f"{number:017b}".replace("0", "a").replace("1", "b") for number in range(1 << 17))
    (tmp_path / "cube").write_text("\n".join(words))
    session = terminal("diameter", "--dict", str(tmp_path / "cube"))
    session.expect("Trial diameter: 17")
    session.sendintr()
    session.expect("Not proved: the diameter is at least 17")
    assert ending(session) == 130


def test_a_killed_comparison_leaves_a_whole_file(tmp_path):
    command = [
        *FEWEST,
        "compare",
        "tiles",
        "--random",
        "4x4",
        "--algorithms",
        "greedy,bfs",
        "--json",
    ]
    with subprocess.Popen([*command, "-o", tmp_path / "r.json"], stdout=subprocess.PIPE) as process:
        first = json.loads(process.stdout.readline())
        process.send_signal(signal.SIGKILL)
    assert json.loads((tmp_path / "r.json").read_text()) == [first]


def test_a_program_can_wait_for_each_answer_before_it_asks_again():
    from pexpect.popen_spawn import PopenSpawn

    session = PopenSpawn([*FEWEST, "tiles", "--batch", "-"], timeout=60)
    for board, moves in [("123405786", "2: "), ("867254301", "31: ")]:
        session.sendline(board)
        session.expect(moves)
    session.sendeof()
    assert session.wait() == 0


def test_colour_appears_only_on_a_terminal():
    assert "\x1b[" in terminal("blocks", "x*.../.....", NO_COLOR="").read()
    assert "\x1b[" not in terminal("blocks", "x*.../.....", NO_COLOR="1").read()


def test_a_closed_pipe_ends_the_command_quietly():
    done = shell("set -o pipefail; fewest tiles --random 3x3 --count 1000000 | head -1")
    assert (done.returncode, done.stdout.count("\n"), done.stderr) == (141, 1, "")


def test_a_full_disk_is_an_error_and_spoils_nothing(tmp_path):
    done = shell("fewest ladder war peace > /dev/full")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    script = "fewest build small -o g.graph; cp g.graph before; "
    script += "ulimit -f 600; fewest build medium -o g.graph"
    assert shell(script, cwd=tmp_path).returncode == 2
    assert sorted(os.listdir(tmp_path)) == ["before", "g.graph"]
    assert (tmp_path / "g.graph").read_bytes() == (tmp_path / "before").read_bytes()


def test_a_cap_on_memory_ends_a_search_with_limit():
    done = shell("ulimit -v 400000; fewest tiles --random 4x4 --seed 1 --algorithm bfs --json")
    assert (done.returncode, json.loads(done.stdout)["limit"]) == (3, "memory")


def test_an_ascii_locale(tmp_path):
    (tmp_path / "words").write_text("kot\nkąt\nkit\n", encoding="utf-8")
    script = (
        "export LC_ALL=C PYTHONUTF8=0 PYTHONCOERCECLOCALE=0; fewest ladder kot kąt --dict words"
    )
    assert shell(script + " --stats", cwd=tmp_path).returncode == 0
    assert json.loads(shell(script + " --json", cwd=tmp_path).stdout)["states"] == ["kot", "kąt"]


def test_a_hundred_thousand_solves_leave_memory_flat():
    script = """if True:
        import fewest, resource
        class Line(fewest.Problem):
            start, goal = 0, 3
            def successors(self, n): return [(str(n), n + 1, 1)]
        def solve(times):
            for _ in range(times):
                for problem in (fewest.Ladder("cat", "cog"), fewest.Tiles("123405786"),
                                fewest.Blocks("x*.../....."), Line()):
                    for algorithm in ("auto", "astar", "ids"):
                        fewest.solve(problem, algorithm=algorithm)
            return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        print(-solve(500) + solve(8500))"""
    assert int(subprocess.check_output([sys.executable, "-c", script])) < 1000  # kilobytes


@pytest.mark.parametrize("arguments", [["ladder", "war", "peace"], ["tiles", "867254301"]])
def test_a_short_solve_imports_nothing_heavy(arguments):
    script = (
        "import sys; before = set(sys.modules); from fewest.cli import main; "
        f"main({arguments}); print(*set(sys.modules) - before)"
    )
    imported = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "fewest.search.solve" in imported
    assert not {"numpy", "rich", "platformdirs", "dataclasses", "json"} & set(imported)


@pytest.mark.parametrize(("words", "status"), [("war peace", 0), ("war zebra", 1), ("war xq", 2)])
def test_a_full_standard_error_changes_no_exit_status(words, status):
    assert shell(f"fewest ladder {words} 2> /dev/full").returncode == status


def test_a_latin_1_terminal_gets_a_spinner_that_it_can_show():
    session = terminal("tiles", "--random", "7x7", "--seed", "1", PYTHONIOENCODING="latin-1")
    session.expect("expanded.*expanded")
    shown = session.before + session.after
    session.sendintr()
    assert (ending(session), "\\u" in shown) == (130, False)


def test_ctrl_c_prints_the_best_solution_so_far():
    board = "24 10 21 13 0/2 15 18 12 6/22 17 9 7 16/14 3 8 23 1/19 20 4 5 11"
    session = terminal("tiles", board, "--algorithm", "anytime")
    session.expect("Best so far")
    session.sendcontrol("c")
    assert ending(session) == 130
    assert "1. slide" in session.before
    assert "not proved to be the fewest" in session.before
