"""The shared screen fits a television, and shows each moment once."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from haulage.talathen import Phase
from tests.browser.actions import serious_findings, wait_until_idle
from tests.talathen import campaigns, evenings

UNREADABLE = Path(__file__).with_name("unreadable.js").read_text(encoding="utf-8")
TELEVISIONS = {1280: 720, 1920: 1080}
NEXT_FRAME = "new Promise((done) => requestAnimationFrame(done))"
ANIMATED = """[...document.querySelectorAll(".moment *")].some(
  (each) => getComputedStyle(each).animationName !== "none")"""
# The moments' timers wait for `later()`, so that no moment ends while a test looks at it.
HELD_TIMERS = """{
  const [set, clear, held] = [setTimeout, clearTimeout, new Map()];
  window.setTimeout = (work, wait) => {
    if (wait !== 3000) return set(work, wait);
    const id = set(() => {});
    held.set(id, work);
    return id;
  };
  window.clearTimeout = (id) => held.delete(id) || clear(id);
  window.later = () => [...held].forEach(([id, work]) => held.delete(id) && work());
}"""


class Screen:
    def __init__(self, server, visit, game, **options):
        self.server, self.tokens = server, server.open(game.record())
        self.page = visit("about:blank", **options)
        self.page.add_init_script(HELD_TIMERS)
        self.page.goto(f"{server.url}/t/{self.tokens['watch']}", wait_until="commit")
        self.moment = self.page.locator(".moment")
        self.catch_up()

    def play(self, orders):
        self.server.move(self.tokens["host"], orders).raise_for_status()
        self.catch_up()

    def catch_up(self):
        played = self.server.view(self.tokens["host"])["played"]
        self.page.wait_for_selector(f"#screen[data-played='{played}']")

    def unreadable(self):
        """The faults at both sizes. Resizing is slow, so it starts with the one that it has."""
        faults, now = [], self.page.viewport_size["width"]
        for width, height in sorted(TELEVISIONS.items(), key=lambda size: size[0] != now):
            if width != now:
                self.page.set_viewport_size({"width": width, "height": height})
                self.page.evaluate(NEXT_FRAME)
            faults += self.page.evaluate(UNREADABLE, 23.9 * height / 1080)
        return faults


@pytest.mark.slow
@pytest.mark.parametrize(("pack", "worlds"), [(evenings.built_in, 9), (evenings.big, 20)])
def test_every_phase_and_moment_fits_both_televisions(server, visit, pack, worlds):
    game, seen = pack(), set()
    screen = Screen(server, visit, game, reduced_motion="reduce")
    moves = []
    for move in evenings.round_of(game):
        moves.append(move)
        kinds = [type(moment) for moment in game.moments_since(len(game.moves) - 1)]
        looks = move.startswith(("deal", "improve", "launch", "hand")) or game.phase not in seen
        if not looks and seen.issuperset(kinds):
            continue
        if earlier := moves[:-1]:
            screen.play("\n".join(earlier))
            screen.page.keyboard.press("Escape")
        screen.play(move)
        moves.clear()
        for kind in dict.fromkeys(kinds):
            assert screen.moment.count() == 1
            assert kind in seen or screen.unreadable() == [], kind
            screen.moment.dispatch_event("click")
        screen.page.keyboard.press("Escape")
        assert not looks or screen.unreadable() == [], move
        seen |= {game.phase, *kinds}
        if move == "launch":
            assert screen.page.locator("#map .world").count() == 9
            more = screen.page.locator(".and-more-worlds").all_text_contents()
            assert more == [f"and {worlds - 9} more worlds"] * (worlds > 9)
    assert seen > set(Phase)


def test_what_is_left_out_is_counted_and_the_check_sees_what_is_not(server, visit):
    screen = Screen(server, visit, game := evenings.big())
    requests = screen.page.locator("#side section", has_text="Requests")
    left_out = len(game.view().requests) - requests.locator(".entry:visible").count()
    expect(requests.locator(".and-more")).to_have_text(f"and {left_out} more")
    screen.page.evaluate("""() => {
      document.querySelector("#treasury").style.fontSize = "9px";
      document.querySelector(".entry b").style.textOverflow = "clip";
      document.querySelector(".line-up").style.height = "200vh";
    }""")
    faults = {fault.split(":")[0] for fault in screen.page.evaluate(UNREADABLE, 16)}
    assert faults == {"9 px", "Cut off", "Overflows"}


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_moments_take_turns_and_move_only_if_that_is_welcome(server, visit, motion):
    screen = Screen(server, visit, campaigns.smuggling("send Kel to Varn"), reduced_motion=motion)
    screen.play("run Kel = F F\ndespair Kel = captured")
    for words in ("2 failures", "despair die", "Kel, bound for Varn"):
        expect(screen.moment).to_contain_text(words)
        assert screen.page.evaluate(ANIMATED) == (motion != "reduce")
        screen.page.evaluate("later()")
    expect(screen.moment).to_contain_text("Hawk")  # The last stays for longer.
    screen.page.evaluate("later()")
    expect(screen.moment).to_have_count(0)
    assert serious_findings(screen.page) == []


@pytest.mark.slow
def test_no_moment_is_shown_after_a_reload_an_undo_or_a_cut_network(server, visit):
    screen = Screen(server, visit, campaigns.dealt())
    page, gm = screen.page, screen.tokens["host"]
    screen.play("finance Fin = S")
    assert screen.moment.count() == 1
    page.reload()
    screen.catch_up()
    assert screen.moment.count() == 0

    screen.play("support Mara = S")
    assert screen.moment.count() == 1
    back = {"version": server.view(gm)["version"], "played": 2}
    server.http.post(f"/t/{gm}/talathen/back", json=back).raise_for_status()
    screen.catch_up()
    assert screen.moment.count() == 0

    page.context.set_offline(True)
    expect(page.locator("#offline")).to_be_visible()
    server.move(gm, "support Mara = S S").raise_for_status()
    page.context.set_offline(False)
    screen.catch_up()
    assert screen.moment.count() == 0
    screen.play("improve Manu = S")
    expect(screen.moment).to_contain_text("Manu")


@pytest.mark.slow
def test_a_phone_gets_the_board_and_a_laptop_may_choose(server, visit):
    link = f"{server.url}/t/{server.open(campaigns.dealt().record())['watch']}"
    phone = visit("about:blank", phone=True)
    phone.goto(f"{link}/talathen/screen", wait_until="commit")
    expect(phone.locator("#who")).to_have_text("Shared screen")

    page = visit("about:blank")
    page.add_init_script("navigator.wakeLock.request = async (kind) => (window.awake = kind)")
    page.goto(link, wait_until="commit")
    wait_until_idle(page)
    assert page.evaluate("awake") == "screen"
    page.get_by_role("button", name="Full screen").click()
    expect(page.get_by_role("button", name="Leave full screen")).to_be_attached()
    page.get_by_role("link", name="Board, log and talk").click()
    expect(page.locator("#log")).to_be_visible()
    page.reload()
    page.get_by_role("link", name="Big screen").click()
    expect(page.locator("#scene")).to_contain_text("Mara")
