"""The server, over a real socket: its answers, its guards and its limits."""

import json
import socket
from contextlib import ExitStack
from io import BytesIO
from itertools import pairwise
from threading import Event

import httpx
import pytest
from drawn_games import drawn

import fewest
from fewest.search.options import ALGORITHMS
from fewest.tiles.board import board_text
from fewest.tiles.patterns.cache import may_build_large
from fewest.web import watch
from fewest.web.app import SCREENSHOT, STATIC, WORK
from fewest.web.guard import MAX_BODY, MAX_PICTURE
from fewest.web.jobs import MAX_JOBS

LADDER = {"from": "cold", "to": "warm"}
EIGHT = "8 6 7/2 5 4/3 0 1"
LARGE = {"board": board_text(fewest.Tiles.random(7, 7, seed=1).start)}
RULES = {"dictionary": "small", "edits": "all", "anagrams": False, "spelling": "american"}
GOOD = {
    "/ladders/shortest": LADDER | RULES | {"clean": False},
    "/ladders/all": LADDER,
    "/ladders/puzzle": {"par": 3, "letters": 4},
    "/ladders/play": LADDER | {"played": ["cord"]},
    "/ladders/check": {"ladder": "cold cord"},
    "/tiles/read": {"board": EIGHT, "goal": "blank-last", "metric": "multi"},
    "/tiles/shuffle": {"rows": 3, "columns": 3},
    "/tiles/solve": {"board": EIGHT, "seconds": 5},
    "/blocks/read": {"board": "x./..", "set": "full"},
    "/blocks/solve": {"board": "x../...", "tray": ["xx"], "goal": "tray", "boxes": False},
    "/watch": LADDER | {"puzzle": "ladders", "algorithm": "astar"},
}


@pytest.fixture(scope="module")
def client(server):
    with httpx.Client(base_url=server.address, timeout=60, trust_env=False) as client:
        yield client


@pytest.fixture
def ask(client):
    def ask(path, fields):
        response = client.post(path, json=fields)
        assert response.status_code == 200, response.text
        return [json.loads(line) for line in response.text.splitlines()]

    return ask


def words_in(answer):
    return ["".join(text for text, _ in frame["rows"][0]) for frame in answer["frames"]]


def test_a_ladder_marks_its_changed_letters(ask):
    [answer] = ask("/ladders/shortest", {"from": " COLD", "to": "warm"})
    assert words_in(answer) == ["cold", "cord", "card", "ward", "warm"]
    assert answer["optimal"]
    assert [text for text, role in answer["frames"][1]["rows"][0] if role == "moved"] == ["r"]


def test_all_shortest_ladders_are_the_librarys(ask, medium):
    [answer] = ask("/ladders/all", LADDER)
    words, ladders = answer["graph"]["words"], list(medium.ladders("cold", "warm"))
    onward = enumerate(answer["graph"]["onward"])
    edges = {(words[node], words[after]) for node, afters in onward for after in afters}
    assert edges == {pair for ladder in ladders for pair in pairwise(ladder)}
    assert answer["count"] == str(len(ladders))


def test_following_the_hints_solves_a_new_puzzle_at_par(ask):
    [puzzle] = ask("/ladders/puzzle", {"par": 4, "letters": 5, "clean": True})
    played = []
    while (game := ask("/ladders/play", puzzle | {"played": played, "clean": True})[0])["left"]:
        played.append(game["hints"][0])
    assert len(played) == game["depth"] == 4
    assert words_in(game) == [puzzle["from"], *played]
    assert len(puzzle["from"]) == 5


def test_drawing_a_puzzle_keeps_to_the_time_limit(client, monkeypatch):
    monkeypatch.setattr("fewest.web.ladders.SECONDS", 0)
    assert client.post("/ladders/puzzle", json=GOOD["/ladders/puzzle"]).status_code == 422


def test_tiles_are_read_with_notes_and_solved_with_a_proof(ask):
    [read] = ask("/tiles/read", {"board": "8 6 7 # hard\n2 5 4\n3 _ 1"})
    assert read["board"] == [[8, 6, 7], [2, 5, 4], [3, 0, 1]]
    assert "comment" in read["notes"][0]
    answer = ask("/tiles/solve", {"board": EIGHT})[-1]
    assert (len(answer["moves"]), answer["optimal"]) == (31, True)
    assert ask("/tiles/solve", {"board": "2 1/3 0"})[-1]["status"] == "unsolvable"


def test_a_tray_shows_what_clears_or_else_the_most_that_fits(ask):
    [plan] = ask("/blocks/solve", {"board": "x*../..../....", "tray": ["xx"], "goal": "collect"})
    assert plan["boards"][-1] == ["....", "....", "...."]
    assert plan["frames"][0]["caption"].endswith("completes row 1")
    [plan] = ask("/blocks/solve", {"board": "x../...", "tray": ["x/x/x", "xx"]})
    assert plan["status"] == "unsolvable"
    assert [move["shape"] for move in plan["moves"]] == [["##"]]


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_watched_steps_make_a_tree_of_legal_moves(ask, algorithm):
    tiles = fewest.Tiles("4 1 3/7 2 6/5 8 0")
    fields = {"puzzle": "tiles", "board": board_text(tiles.start), "algorithm": algorithm}
    recording, result = ask("/watch", fields)
    steps = recording["steps"]
    assert len(steps) == min(result["expanded"], watch.MOST_STEPS)

    def follows(state, parent):
        before = fewest.Tiles(steps[parent]["state"]).start
        return state in [board_text(after) for _, after, _ in tiles.successors(before)]

    for step in steps:
        assert [recording["leaves"][leaf][0] for leaf in step["waiting"][:6]] == [
            entry["state"] for entry in step["frontier"]
        ]
        if step["parent"] is None:
            assert step["state"] == board_text(tiles.goal if step["is_backward"] else tiles.start)
        else:
            assert follows(step["state"], step["parent"])
    assert all(follows(*leaf) for leaf in recording["leaves"] if leaf[1] is not None)
    if result["status"] == "solved" and result["depth"] < watch.MOST_STEPS:
        assert result["solution"][-1] == board_text(tiles.goal)


def test_each_search_has_its_heuristic_and_mud_parts_the_algorithms(ask):
    def watched(algorithm, **more):
        grid = {"puzzle": "grid", "grid": "Smm.G/...../.x..."}
        return ask("/watch", grid | {"algorithm": algorithm} | more)[-1]

    assert (watched("bfs")["cost"], watched("bfs")["optimal"]) == ("12", False)
    assert watched("ucs")["cost"] == watched("astar")["cost"] == "6"
    assert watched("astar")["expanded"] < watched("astar", heuristic="zero")["expanded"]
    assert not watched("astar", heuristic="5 × manhattan")["optimal"]


def test_a_pasted_ladder_is_checked(ask):
    [legal] = ask("/ladders/check", {"ladder": "1. CAT\n2. bat\n3. hat\n"})
    assert (words_in(legal), legal["fault"], legal["depth"]) == (["cat", "bat", "hat"], None, 1)
    [wrong] = ask("/ladders/check", {"ladder": "cold -> cord -> warm"})
    assert (words_in(wrong), wrong["step"]) == (["cold", "cord"], 2)


def test_tiles_take_sizes_scrambles_metrics_and_partial_goals(ask):
    assert ask("/tiles/read", {"board": "2x3"})[0]["board"] == [[1, 2, 3], [4, 5, 0]]
    for fields in {"board": "2x3 R2D"}, {"board": "r2 d", "rows": 2, "columns": 3}:
        assert ask("/tiles/read", fields)[0]["board"] == [[0, 2, 3], [1, 4, 5]]
        assert ask("/tiles/solve", fields | {"metric": "multi"})[-1]["depth"] == 2
    assert 'the goal "spiral"' in ask("/tiles/read", {"board": "213456780"})[0]["unsolvable"]
    assert not ask("/tiles/read", {"board": "213456780", "goal": "first-row"})[0]["unsolvable"]


def test_block_blast_has_its_shapes_and_carries_the_combo(ask):
    assert len(ask("/blocks/read", {"board": "..", "set": "blast"})[0]["shapes"]) == 41
    level = {"board": "xx./x../...", "tray": ["x"], "goal": "score", "combo": 4}
    [plan] = ask("/blocks/solve", level)
    assert (plan["points"], plan["combo"]) == (51, 5)


def test_a_screenshot_is_read_and_nothing_else_is(client):
    def upload(content, media_type="application/octet-stream"):
        return client.post(SCREENSHOT, content=content, headers={"content-type": media_type})

    image, rows, tray, _ = drawn(1, count=2)
    image.save(file := BytesIO(), "PNG")
    answer = upload(file.getvalue()).json()
    assert (tuple(answer["rows"]), answer["tray"]) == (rows, ["/".join(shape) for shape in tray])
    assert "only 2 pieces" in answer["doubt"]
    for damaged in b"", b"words", file.getvalue()[:900]:
        assert "as a picture" in upload(damaged).json()["error"]
    assert upload(file.getvalue(), "text/plain").status_code == 415
    assert upload(bytes(MAX_PICTURE + 1)).status_code == 413


def test_the_frontier_of_astar_leads_with_the_next_step(ask):
    steps = ask("/watch", GOOD["/watch"])[0]["steps"]
    for step, following in pairwise(steps):
        first = step["frontier"][0]
        assert first == {key: following[key] for key in first}
        assert int(first["f"]) == int(first["g"]) + int(first["h"])


def test_a_limit_is_told_without_advice_that_the_page_cannot_take(ask, monkeypatch):
    monkeypatch.setattr(watch, "SECONDS", 0)
    result = ask("/watch", {"puzzle": "tiles", "board": EIGHT, "algorithm": "ids"})[-1]
    assert result["reason"] == "Stopped at the time limit of 0 s."


@pytest.mark.parametrize(
    ("path", "fields", "field", "message"),
    [
        ("/ladders/shortest", {"to": "warmx"}, "to", "Did you mean 'warm'"),
        ("/ladders/shortest", {"from": " "}, "from", "Type a word"),
        ("/ladders/shortest", {"dictionary": __file__}, "dictionary", "Unknown dictionary"),
        ("/ladders/play", {"played": ["warm"]}, "played", "is not one edit"),
        ("/tiles/read", {"board": "1 1/2 0"}, "board", "1"),
        ("/tiles/read", {"board": " ".join(map(str, range(21 * 21)))}, "board", "up to 20"),
        ("/blocks/solve", {"boxes": True}, "board", "9"),
        ("/blocks/solve", {"tray": []}, "tray", "empty"),
        ("/watch", LARGE | {"puzzle": "tiles"}, "board", "up to 25"),
    ],
)
def test_bad_input_is_laid_at_its_field(client, path, fields, field, message):
    response = client.post(path, json=GOOD[path] | fields)
    assert (response.status_code, response.json()["field"]) == (400, field)
    assert message in response.json()["error"]


@pytest.mark.parametrize("path", WORK)
def test_no_wrong_value_gets_through(client, ask, path):
    ask(path, GOOD[path])
    wrong = [None, -1, 1.5, 10**30, float("nan"), "", "\0", "\ud800", "?" * 9000, [[]], [""], {}]
    for name in GOOD[path]:
        for value in wrong:
            body = json.dumps(GOOD[path] | {name: value})
            response = client.post(path, content=body, headers={"content-type": "application/json"})
            assert (response.status_code, response.json()["field"]) == (400, name), value


@pytest.mark.parametrize(
    ("body", "media_type", "status"),
    [
        (json.dumps(LADDER), "text/plain", 415),
        ("from=cold&to=warm", "application/x-www-form-urlencoded", 415),
        ("[]", "application/json", 400),
        (b"\xff{", "application/json", 400),
        pytest.param("[" * MAX_BODY, "application/json", 400, id="deep"),
        pytest.param(" " * MAX_BODY + "{}", "application/json", 413, id="long"),
    ],
)
def test_only_a_small_json_object_is_taken(client, body, media_type, status):
    response = client.post("/ladders/all", content=body, headers={"content-type": media_type})
    assert response.status_code == status


def test_a_get_never_searches_and_finds_only_static_files(client):
    assert {client.get(path).status_code for path in WORK} == {405}
    assert {client.get(path).status_code for path in ("/app.py", "/%2e%2e/app.py")} == {404}
    assert client.get("/main.js").text == (STATIC / "main.js").read_text("utf-8")


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "example.test"},
        {"host": "localhost.example.test"},
        {"origin": "http://example.test"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": "null"},
    ],
)
def test_a_foreign_host_or_origin_is_refused(client, headers):
    assert client.get("/", headers=headers).status_code == 403
    assert client.post("/ladders/all", json=LADDER, headers=headers).status_code == 403


@pytest.mark.parametrize("path", ["/", "/missing"])
def test_every_response_forbids_frames_and_foreign_content(client, path):
    headers = client.get(path).headers
    policy = headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy
    assert headers["x-frame-options"] == "DENY"


def test_a_stopped_search_gives_its_best(client):
    with client.stream("POST", "/tiles/solve", json=LARGE) as response:
        messages = map(json.loads, response.iter_lines())
        first = next(messages)
        client.post("/stop", json={"ticket": first["ticket"]})
        *_, answer = messages
    assert (answer["status"], answer["limit"], answer["optimal"]) == ("solved", "cancelled", False)
    assert answer["lower_bound"] <= len(answer["moves"]) <= first["best"]


def test_searches_are_few_and_end_when_their_clients_go(client, server, wait_until):
    with ExitStack() as stack:
        for _ in range(MAX_JOBS):
            stack.enter_context(client.stream("POST", "/tiles/solve", json=LARGE))
        assert client.post("/ladders/all", json=LADDER).status_code == 429
    wait_until(lambda: not server.jobs.running)
    assert client.post("/ladders/all", json=LADDER).status_code == 200


def test_a_silent_search_is_limited_and_cancelled_too(client, server, wait_until, monkeypatch):
    seen, started = {}, Event()

    def solve(problem, **options):
        seen.update(options, may_build_large=may_build_large.get())
        started.set()
        options["cancel"].wait(60)
        return fewest.solve(problem, **options)

    monkeypatch.setattr("fewest.web.ladders.solve", solve)
    body = json.dumps(LADDER)
    with socket.create_connection((client.base_url.host, client.base_url.port)) as connection:
        connection.sendall(
            "POST /ladders/shortest HTTP/1.1\r\nHost: localhost\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        wait_until(started.is_set)
    wait_until(lambda: not server.jobs.running)
    assert seen["cancel"].is_set()
    assert (seen["max_seconds"], seen["max_memory"]) == (5, 512 * 2**20)
    assert seen["may_build_large"] is False
