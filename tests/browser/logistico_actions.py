"""What a person does on a Logistico page."""

from playwright.sync_api import expect

from haulage.logistico.game import from_record
from haulage.logistico.notation import Go, Load, Rest, Sell, Unload
from haulage.logistico.steps import take_step
from haulage.logistico.view import own_turn
from tests.browser.actions import press, say_yes, wait_until_idle


def piece(page, target):
    """A place is found by its price tag, which is what a player aims at."""
    return page.locator(f'#pieces [data-target="{target}"]').first


def point_at(page, *targets):
    for target in targets:
        piece(page, target).click()
        wait_until_idle(page)


def click_step(page, turn, step):
    match step:
        case Go(place):
            point_at(page, f"place {place}")
        case Load(colour, area):
            point_at(page, f"good {area or turn.place} {colour}")
        case Unload(colour, area) if turn.demands.get(area or turn.place) == colour:
            point_at(page, f"demand {area or turn.place}")
        case Rest() | Sell():
            press(page.locator("#turn"), str(step).title())
        case _:
            button = page.locator(f'[data-step="{step}"]')
            if not button.is_visible():
                page.locator("#more summary").click()
            button.click()
            if isinstance(step, Unload):
                say_yes(page)
            wait_until_idle(page)


def click_turn(page, view, move):
    turn = own_turn(view)
    for step in move.steps:
        click_step(page, turn, step)
        turn = take_step(turn, step)
    if not isinstance(move.steps[-1], Rest | Sell):
        if page.locator("#confirm").is_disabled():  # The page's shorter route ends at a rival.
            point_at(page, f"place {turn.place}")
        press(page, "Confirm turn")


def wait_for_turn(page, played):
    expect(page.locator("#slider")).to_have_attribute("max", str(played))
    wait_until_idle(page)


def token_of(page):
    return page.url.split("/")[-1]


def game_at(server, host):
    return from_record(server.http.get(f"/api/seats/{host}/record").json())


def seated(visit, server, record):
    """A page for each seat, by its own link."""
    pages = [visit(f"{server.url}/t/{token}") for token in server.open(record)["seats"]]
    for page in pages:
        wait_until_idle(page)
    return pages
