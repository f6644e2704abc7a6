"""Each view's main path, in Chromium. They skip without it, unless FEWEST_REQUIRE_BROWSER=1."""

import os
import re
import shutil
from importlib.util import find_spec

import pytest
from drawn_games import drawn

CHROMIUM = shutil.which("chromium")
if not (CHROMIUM and find_spec("playwright")):
    assert not os.environ.get("FEWEST_REQUIRE_BROWSER"), "install playwright and chromium"
    pytest.skip("needs playwright and chromium", allow_module_level=True)

from playwright.sync_api import expect, sync_playwright  # noqa: E402

pytestmark = pytest.mark.slow
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=["--no-sandbox"])
        yield browser
        browser.close()


@pytest.fixture
def page(browser, server):
    """It fails a test in which a script throws, or the page oversteps its security policy."""
    page, faults = browser.new_page(base_url=server.address), []
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
    yield page
    page.close()
    assert faults == []


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def expect_verdict(page, text):
    expect(page.locator(".verdict:visible").first).to_contain_text(text)


def expect_address(page, part):
    expect(page).to_have_url(re.compile(re.escape(part)))


def test_a_ladder_is_solved_drawn_as_a_graph_and_kept_in_the_address(page):
    page.goto("/")
    page.get_by_label("From").fill("head")
    page.get_by_label("To", exact=True).fill("tail")
    page.keyboard.press("Enter")
    expect(page.locator(".rungs .letters").last).to_have_text("tail")
    press(page, "All shortest")
    expect_address(page, "from=head&to=tail&mode=all")
    page.reload()
    expect(page.locator(".ladder-graph text").first).to_have_text("head")


def test_an_unknown_word_stays_text_and_a_suggestion_fixes_it(page):
    page.goto("/#ladders?from=<img src=x>&to=warmx")
    expect(page.locator("#ladders-error")).to_contain_text("<img src=x>")
    assert page.locator("main img").count() == 0
    page.get_by_label("From").fill("cold")
    press(page, "Solve")
    expect(page.get_by_label("To", exact=True)).to_have_attribute("aria-invalid", "true")
    press(page, "warm")
    expect(page.locator(".rungs mark")).to_have_text(list("rawm"))


def test_a_ladder_is_played_against_its_par(page):
    page.goto("/#ladders?from=cat&to=dog&mode=play")
    expect_verdict(page, "Par 3")
    press(page, "Hint")
    expect(page.locator(".hint")).to_contain_text("3 moves away")
    field = page.get_by_label("Next word")
    field.fill("dog")
    field.press("Enter")
    expect(page.locator("#played-error")).to_contain_text("not one edit")
    for word in ("bat", "bag", "bog", "dog"):
        field.fill(word)
        field.press("Enter")
        expect(page.locator(".rungs .letters").last).to_have_text(word)
    expect_verdict(page, "1 over the par of 3")
    press(page, "New puzzle")
    expect_verdict(page, "Par 4")


def test_tiles_slide_by_click_and_key_and_a_solution_plays_both_ways(page):
    page.goto("/#tiles")
    page.get_by_label("Paste a board").fill("1 2 3\n4 5 6\n7 8 _")
    press(page, "Use this board")
    expect_verdict(page, "Solved")
    page.locator(".tile", has_text="7").click()
    page.keyboard.press("ArrowDown")
    expect_address(page, "board=1+2+3/0+5+6/4+7+8")
    press(page, "Hint")
    expect_verdict(page, "Slide 4 up")
    press(page, "Solve")
    expect_verdict(page, "Proved the fewest")
    press(page, "Run")
    expect_address(page, "board=1+2+3/4+5+6/7+8+0")
    press(page, "Back")
    expect_address(page, "board=1+2+3/4+5+6/7+0+8")


def test_a_large_board_improves_until_it_is_stopped_or_left(page, server, wait_until):
    page.goto("/#tiles")
    expect(page.locator(".tile")).to_have_count(8)
    page.get_by_label("Size").select_option("8x8")
    expect(page.locator(".tile")).to_have_count(63)
    press(page, "Solve")
    expect_verdict(page, "so far")
    press(page, "Stop")
    expect_verdict(page, "The best found")
    press(page, "Solve")
    expect_verdict(page, "so far")
    page.goto("about:blank")
    wait_until(lambda: not server.jobs.running)


def test_a_board_is_painted_and_a_tray_takes_four_clicks(page):
    page.goto("/#blocks?goal=tray")
    cells = page.locator(".block-board button")
    cells.nth(0).drag_to(cells.nth(3))
    page.get_by_text("◆ Diamonds").click()
    cells.nth(3).press("ArrowRight")
    page.keyboard.press("Space")
    expect_address(page, "board=xxxx*.../")
    for _ in range(3):
        press(page, "Add 1 cell: x")
    expect(page.locator(".plan")).to_contain_text("Clears row 1")
    expect_verdict(page, "collects 1 diamond")
    press(page, "Accept")
    expect_verdict(page, "Pick 3 pieces")
    expect(page.locator(".block-board .empty")).to_have_count(64)
    press(page, "Undo")
    expect_address(page, "tray=x,x,x")


def test_a_bad_board_in_the_address_is_told_and_can_be_replaced(page):
    page.goto("/#blocks?board=xx?/...")
    expect(page.locator("#blocks-error")).to_contain_text("'?'")
    press(page, "Clear")
    expect(page.locator(".block-board .empty")).to_have_count(64)
    expect(page.locator(".palette button").first).to_be_visible()


def test_two_algorithms_are_watched_on_the_puzzle_at_hand(page):
    page.goto("/#tiles?board=1+2+3/0+5+6/4+7+8")
    expect(page.locator(".tile")).to_have_count(8)
    page.get_by_role("link", name="Watch").click()
    left, right = page.locator(".panel").all()
    expect(left.locator("tbody tr").first.locator("td")).to_have_text(["12345678", "1", "2", "3"])
    press(page, "Step")
    expect_address(page, "step=2")
    page.reload()
    expect(right.locator("dd").first).to_have_text("2")
    right.get_by_label("Algorithm").select_option("ids")
    expect(right.locator(".verdict")).to_contain_text("Pass 1")
    press(page, "Run")
    expect(left.locator(".verdict")).to_contain_text("3 moves, after 3 expansions")
    expect(right.locator(".verdict")).to_contain_text("3 moves, after")


def test_watch_ends_on_the_solution_and_draws_the_frontier(page):
    page.set_viewport_size({"width": 1366, "height": 660})
    page.goto("/#watch?from=cold&to=warm&step=3")
    left, right = page.locator(".panel").all()
    expect(right.locator("tbody tr").last).to_be_in_viewport(ratio=1)
    expect(left.locator("circle.waiting").nth(20)).to_be_attached()
    left.get_by_label("Heuristic").select_option("hamming")
    expect_address(page, "left_heuristic=hamming")
    expect(right.get_by_label("Heuristic")).to_be_disabled()
    page.get_by_role("slider").press("End")
    expect(left.locator(".verdict")).to_contain_text("Not proved")
    expect(right.locator(".solution li").last).to_have_text("warm")


def test_a_painted_wall_changes_the_search(page):
    page.goto("/#watch?puzzle=grid&grid=S.G/...&step=99")
    expect_verdict(page, "2 moves")
    page.locator(".terrain button").nth(1).click()
    expect_verdict(page, "4 moves")
    expect(page.locator(".panel").last.locator(".terrain .wall")).to_have_count(1)


def test_watch_has_an_example_for_an_empty_tray(page):
    page.goto("/#blocks")
    page.get_by_role("link", name="Watch").click()
    expect(page.locator(".panel .counters").first).to_be_visible()
    expect(page.locator(".error:visible")).to_have_count(0)


@pytest.mark.parametrize("way", ["choose", "paste", "drop"])
def test_a_phone_reads_a_screenshot_and_shows_all_of_the_plan(page, phone_server, tmp_path, way):
    image, rows, _, _ = drawn(1)
    image.save(path := tmp_path / "shot.png")
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(f"{phone_server.phone_address}#blocks?set=blast&goal=score&combo=2")
    expect(page.locator(".palette button")).to_have_count(41)
    if way == "choose":
        page.locator("[type=file]").set_input_files(path)
    else:
        send = """([way, bytes]) => {
            const data = new DataTransfer();
            data.items.add(new File([new Uint8Array(bytes)], "shot.png"));
            dispatchEvent(way === "paste" ? new ClipboardEvent(way, { clipboardData: data })
                                          : new DragEvent(way, { dataTransfer: data }));
        }"""
        page.evaluate(send, [way, list(path.read_bytes())])
    expect_verdict(page, "Is this your game?")
    expect(page.locator(".block-board .filled")).to_have_count("".join(rows).count("#"))
    press(page, "Confirm")
    expect(page.locator(".tray [data-piece]")).to_have_count(3)
    for part in ".block-board", ".tray", ".plan":
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    combo = re.search(r"then (\d+)", page.locator("#blocks .verdict").inner_text())[1]
    press(page, "Accept")
    expect_verdict(page, f"The combo is {combo}.")
    page.locator(".palette button").last.click()
    expect(page.locator(".block-board")).to_be_in_viewport(ratio=0.99)


def test_own_words_and_problems_are_offered_first(page, phone_server):
    page.goto(phone_server.address)
    page.get_by_text("Check a ladder").click()
    page.get_by_label("Paste a ladder").fill("qat qot qog")
    press(page, "Check")
    expect_verdict(page, "No ladder is shorter")
    page.get_by_role("link", name="Watch").click()
    expect(page.locator(".now .current code").first).to_have_text("1")


def test_a_phone_keeps_the_target_and_the_error_in_view(page):
    page.set_viewport_size({"width": 360, "height": 400})  # with the keyboard open
    page.goto("/#ladders?from=cat&to=dog&mode=play&played=bat,hat,mat,rat,sat,fat")
    page.get_by_label("Next word").fill("zzq")
    page.keyboard.press("Enter")
    for part in "#played-error", ".target", "[name=played]":
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_a_scramble_is_solved_by_lines_and_the_solution_copied(page):
    page.context.grant_permissions(["clipboard-read"])
    page.goto("/#tiles?metric=multi")
    page.get_by_label("Paste a board").fill("213456780")
    press(page, "Use this board")
    expect_verdict(page, "cannot be solved")
    page.get_by_label("Paste a board").fill("4x4 R3D2")
    press(page, "Use this board")
    expect(page.locator(".tile")).to_have_count(15)
    press(page, "Solve")
    expect_verdict(page, "2 moves")
    press(page, "Copy")
    assert page.evaluate("navigator.clipboard.readText()").strip() == "U2L3"
    press(page, "Run")
    expect_address(page, "13+14+15+0")


@pytest.mark.parametrize("view", ["ladders", "tiles", "blocks", "watch", "watch?puzzle=grid"])
def test_a_view_fits_a_phone(page, view):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(f"/#{view}")
    expect(page.locator(".verdict:visible strong").first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_theme_follows_the_system_until_it_is_chosen(page):
    page.emulate_media(color_scheme="dark")
    page.goto("/")
    expect(page.locator("body")).to_have_css("background-color", "rgb(19, 23, 25)")
    page.get_by_role("button", name="Light").click()
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", "rgb(245, 242, 236)")
