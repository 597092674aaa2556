"""Passes, lapses, limits, left orders and phases that move on by themselves."""

import random
import re
from contextlib import closing, suppress

import pytest

from haulage import Refusal
from haulage.table.refusals import Forbidden, Stale
from haulage.table.storage.store import Store
from haulage.talathen import GM, new_campaign
from haulage.talathen.campaign import from_record
from tests.table.campaign_tables import Seated
from tests.talathen import campaigns, random_play
from tests.talathen.campaigns import buying, campaign, dealt, smuggling

SENT = ("send Kel to Naboo", "send Rook to Varn with 1 red")
HANDED = ("adjust chief to Bo: new", "buy fuel from production", "next", "hand fuel")


@pytest.fixture
def seat(tmp_path):
    with closing(Store(tmp_path / "tables.sqlite")) as store:
        yield lambda game, seed=7: Seated(store, game, seed)


def test_a_pass_lasts_for_the_phase_and_through_a_restart(seat):
    table = seat(dealt())
    for _ in range(2):
        assert table.give("Bo", "pass")["passed"] == ["bo"]
    table.give("GM", "adjust player-name of Bo to Bob: a slip")
    table.restart()
    assert (table.awaited, table.notices) == (["Ann"], ["Bo passes."])
    table.give("GM", "pass ann")
    assert (table.awaited, table.notices[-1]) == ([], "The GM passes for Ann.")
    table.give("GM", "next")
    assert table.awaited == ["Ann"]


@pytest.mark.parametrize(("who", "order"), [("Bo", "pass"), ("GM", "Pass bo")])
def test_a_late_pass_settles_no_roll_that_its_sender_had_not_seen(seat, who, order):
    table = seat(dealt())
    seen, token = table.state.version, table.viewers[who].token
    table.give("GM" if who == "Bo" else "Bo", "invest Fin")
    with pytest.raises(Stale, match="may not have seen"):
        table.table.play(token, order, seen)
    assert table.table.play(table.viewers["Ann"].token, "pass", seen)["passed"] == ["ann"]


def test_an_order_takes_a_pass_up_again_unless_it_is_undone(seat):
    table = seat(dealt())
    table.give("Bo", "pass")
    table.give("Bo", "finance Fin")
    assert table.awaited == ["Ann", "Bo"]
    table.undo()
    assert table.awaited == ["Ann"]


def test_an_undo_takes_back_a_pass_with_what_it_settled(seat):
    table = seat(dealt("invest Fin = S"))
    table.give("Bo", "pass")
    assert table.notices == ["Bo passes, and the table declines Fin's roll."]
    table.undo()
    assert (table.awaited, len(table.notices)) == (["Ann", "Bo"], 1)
    assert "went back" in table.notices[0]


def test_what_opens_after_a_pass_awaits_the_player_again(seat):
    table = seat(smuggling())
    table.give("Ann", "pass")
    table.give("GM", "send Kel to Naboo\nlaunch")
    assert table.awaited == ["Ann"]
    table = seat(dealt())
    table.give("Bo", "pass")
    table.give("GM", "adjust holder of director to Rook: promoted")
    assert table.awaited == ["Bo"]


@pytest.mark.parametrize(
    ("game", "who", "moves", "settled"),
    [
        (dealt(), "Bo", [], ""),
        (
            dealt("invest Fin = S", "overtime Manu = S S"),
            "Bo",
            ["decline fin", "decline manu"],
            ", and the table declines Fin's roll and declines Manu's roll",
        ),
        (smuggling(SENT[1]), "Ann", ["launch"], ", and the table launches the runs"),
        (
            smuggling(*SENT, "run Rook = F"),
            "Bo",
            ["despair rook", "accept rook"],
            ", and the table rolls Rook's despair die and accepts Rook's despair die",
        ),
        (buying(), "Ann", ["close"], ", and the table finishes the command's buying"),
        (buying("donate 1 from Bo"), "Ann", [], ""),
    ],
)
def test_a_lapse_and_a_pass_settle_what_others_wait_for(seat, game, who, moves, settled):
    late, willing = seat(game), seat(game)
    assert late.lapse(who) == f"they pass{settled}"
    willing.give(who, "pass")
    assert willing.notices == [f"{who} passes{settled}."]
    for table in (late, willing):
        assert (table.moves, who in table.awaited) == (moves, False)


def test_a_director_who_lapses_flies_their_own_run_and_leaves_the_others(seat):
    table = seat(smuggling(*SENT))
    table.lapse("Ann")
    assert (table.moves[:2], table.awaited) == (["launch", "run kel"], ["Bo"])


def test_a_director_with_nothing_to_buy_is_awaited_while_a_rich_player_waits(seat):
    assert seat(buying("adjust treasury to 0: robbed")).awaited == ["Ann", "Bo"]


@pytest.mark.parametrize(
    ("order", "treasury", "last", "why"),
    [  # The prices are the rules' worked cases: 6 to invest, and 5 to improve.
        ("invest Fin = S S T, and pay up to 6", 20, "pay fin for 6", "6, so it was paid."),
        ("INVEST fin = S S T pay up to 5", 20, "decline fin", "6, so it was declined."),
        (
            "invest Fin = S S T and pay up to 9",
            5,
            "decline fin",
            "held only 5, so it was declined.",
        ),
        ("improve Manu = F A A, and pay up to 5 on ammo", 5, "pay manu on ammo for 5", "was paid."),
        (
            "overtime Manu = S S A, and produce food, food, ammo, fuel",
            0,
            "produce food, ammo by manu",
            "then Ammo, then Fuel. The roll allowed 2 resources, and made Food and Ammo.",
        ),
    ],
)
def test_a_limit_settles_its_roll(seat, order, treasury, last, why):
    table = seat(dealt(f"adjust treasury to {treasury}: a test"))
    table.give("GM", order)
    assert table.moves[1:] == [last]
    assert table.notices[0].endswith(why)


def test_a_request_that_is_sent_again_is_played_once(seat):
    table = seat(dealt(rulings={"actions_each": 2}))
    for _ in range(2):
        table.table.play(table.viewers["Bo"].token, "invest, and pay up to 0", 1, "again")
    assert table.moves == ["invest fin", "decline fin"]


@pytest.mark.parametrize(
    ("who", "order", "saying"),
    [
        ("GM", "pass", "Say who passes"),
        ("Bo", "pass Cleo", "There is no player"),
        ("Bo", "pass\nfinance Fin", "must be the last"),
        ("Bo", "invest, and pay up to 4\nfinance Manu", "must be the last"),
        ("GM", "invest, and pay up to 4", "Mara or Fin"),
        ("Bo", "invest, and pay up to -1", "not a whole number"),
        ("Bo", "invest, and pay 4", "and pay up to PRICE"),
        ("Bo", "improve, and pay up to 4", "on RESOURCE"),
        ("Bo", "improve, and pay up to 4 on codes", "There is no resource"),
        ("Bo", "finance, and pay up to 4", "takes no limit"),
        ("Bo", "overtime, and produce fuel", "already risen"),
        ("Bo", "leave", "ACTION is missing"),
        ("Bo", "leave invest Fin", "Say what to do after the roll"),
        ("Bo", "leave finance Fin = S", "with no dice"),
        ("Bo", "leave support Fin", "cannot order"),
        ("GM", "leave next", "Only an officer's action"),
        ("Bo", "withdraw", "OFFICER is missing"),
        ("Bo", "leave finance Fin\nnonsense", "Line 2"),
        ("Bo", "pass " + "o" * 5000, "longer than"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_order_says_why_and_changes_nothing(seat, who, order, saying):
    table = seat(dealt("overtime Mara = S", "produce fuel by Mara", rulings={"actions_each": 2}))
    before = table.state.stored_extras
    with pytest.raises(Refusal, match=saying):
        table.give(who, order)
    assert (table.moves, table.state.stored_extras) == ([], before)


@pytest.mark.parametrize(
    "order",
    ["pass Bo", "invest Fin, and pay up to 4", "leave finance Fin", "withdraw Fin"],
)
@pytest.mark.parametrize("who", ["Ann", "watch"])
def test_nobody_gives_anothers_order(seat, who, order):
    with pytest.raises(Forbidden):
        seat(dealt()).give(who, order)


def test_left_orders_are_played_at_the_deal_and_again_only_if_that_is_undone(seat):
    table = seat(campaign())
    table.give("Bo", "leave finance Fin\nleave invest, and pay up to 0\nleave finance Fin")
    table.give("Bo", "leave improve, and pay up to 0 on fuel")
    view = table.give("Ann", "leave support Mara\nwithdraw Mara")
    assert view["left_orders"] == {
        "fin": "short-term financing",
        "manu": "improved manufacturing, and pay up to 0 on Fuel",
    }
    table.restart()
    table.give("GM", "deal")
    played = ["deal", "finance fin", "improve manu", "decline manu"]
    assert (table.moves, table.awaited) == (played, ["Ann"])
    table.undo(4)
    table.give("GM", "deal")
    assert table.moves == played
    table.undo(2)
    table.give("Ann", "pass")
    assert (table.moves, table.awaited) == (played[:2], ["Bo"])


@pytest.mark.parametrize(
    ("orders", "why"),
    [
        ("adjust captured of Fin to yes: a raid\ndeal", "captured"),
        ("adjust name of Fin to Finn: a slip\ndeal", "No officer has that name"),
        ("deal\nfinance Fin", "no action left"),
        ("deal\nnext", "Its phase is over"),
    ],
)
def test_a_left_order_that_cannot_stand_fails_nobody_else(seat, orders, why):
    table = seat(campaign())
    table.give("Bo", "leave invest, and pay up to 9")
    table.give("GM", orders)
    [notice] = table.notices
    assert re.search(f"was not carried out.*{why}", notice)
    assert len(table.moves) == 2


def test_phases_move_on_when_nothing_is_open_and_only_if_the_gm_says_so(seat):
    table = seat(dealt())
    table.give("Ann", "pass")
    table.give("Bo", "pass")
    assert table.at == (1, "commanders")
    table.auto_advance()
    assert table.at == (1, "smugglers")
    for who in ("Ann", "Bo", "Ann", "Ann"):
        table.give(who, "pass")
    assert table.at == (2, "commanders")
    assert table.notices[-1] == "Nothing was open, so the table dealt."


def test_a_round_in_which_everyone_lapses_waits_for_the_gm(seat):
    table = seat(campaign())
    table.auto_advance()
    for _ in range(10):
        for who in table.awaited:
            table.lapse(who)
    assert (table.at, table.awaited) == ((1, "end"), [])


def test_a_campaign_with_nothing_to_do_stops_at_the_end_of_each_round(seat):
    empty = {"players": [], "characters": [], "posts": {}, "income": 0, "treasury": 0}
    table = seat(campaign(**empty))
    table.auto_advance()
    assert table.at == (1, "end")
    table.give("GM", "next")
    assert table.at == (2, "end")


def test_an_undo_is_not_played_again_until_play_goes_on(seat):
    table = seat(dealt("finance Fin = S", "overtime Manu = F"))
    table.auto_advance()
    table.give("Ann", "support Mara")
    table.undo()
    table.restart()
    table.give("GM", "adjust treasury by 1: a slip")
    assert table.at == (1, "commanders")
    table.undo(2)
    table.give("Ann", "finance Mara")
    assert table.at == (1, "smugglers")


def test_no_phase_ends_between_the_lines_of_one_request(seat):
    table = seat(dealt("finance Fin = S", "overtime Manu = F"))
    table.auto_advance()
    table.give("GM", "support Mara\nnext\nsend Kel to Naboo")
    assert table.moves == ["support mara", "next", "send kel to naboo"]


def test_the_table_waits_for_what_only_the_gm_can_do(seat):
    rumour = campaigns.card("Rumour", kind="immediate", effect={"gm": "Tell them a secret."})
    stocked = "adjust local of Rumour to 1: a find"
    table = seat(buying(stocked, "donate 1 from Bo", pack={"cards": [*campaigns.CARDS, rumour]}))
    table.auto_advance()
    table.give("Ann", "buy rumour from local\nbuy fuel from production\nclose")
    assert (table.at, table.awaited) == ((1, "purchases"), [])
    table.give("GM", "done 1")
    table.give("Ann", "hand fuel")
    assert (table.at, table.awaited) == ((1, "end"), [])  # No player is chief of staff.


@pytest.mark.parametrize("keep", [False, True])
def test_the_director_hands_over_at_leisure_and_the_chief_is_asked_once(seat, keep):
    stocked = "adjust stockpile of rope to 1: a find"
    table = seat(buying(stocked, *HANDED, rulings={"keep_leftovers": keep}))
    table.auto_advance()
    assert (table.at, table.awaited) == ((1, "staff"), ["Ann"])
    table.give("Ann", "pass")
    assert (table.at, table.awaited) == ((1, "end"), ["Bo"])
    table.give("Bo", "pass")
    assert table.at == (2, "commanders")


def test_the_setting_is_the_gms_and_goes_with_a_download(server):
    tokens = server.open(dealt().record())
    gm, others = tokens["host"], [*tokens["seats"], tokens["watch"]]

    def switch(token):
        return server.http.post(f"/t/{token}/talathen/auto-advance", json={"on": True}).status_code

    assert [switch(token) for token in others] == [403] * 3
    assert not server.view(gm)["auto_advance"]
    assert switch(gm) == 200
    record = server.http.get(f"/api/seats/{gm}/record").json()
    assert server.view(server.open(record)["host"])["auto_advance"]


def test_the_page_agrees_with_a_pass(server):
    def page(token, **body):
        return server.http.post(f"/t/{token}/talathen", json=body).json()["parts"]

    tokens = server.open(dealt().record())
    gm, (ann, bo) = tokens["host"], tokens["seats"]
    server.move(bo, "pass")
    assert 'data-confirm="Mara has an action. Go on all the same?"' in page(gm)["status"]
    assert "Fin has an action" not in page(bo, dialog="recap")["dialog-body"]
    assert "You have passed" in page(bo)["decisions"]
    server.move(ann, "pass")
    assert "data-confirm" not in page(gm)["status"]
    for dialog in ("limit", "leave"):
        assert "<form" not in page(tokens["watch"], dialog=dialog)["dialog-body"]


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("pas", "pass "),
        ("pass b", "pass bo "),
        ("invest Fin ", "invest Fin, and pay up to "),
        ("leave overt", "leave overtime "),
        ("leave overtime manu ", "leave overtime manu, and produce "),
    ],
)
def test_the_order_box_completes_them(server, line, offered):
    gm = server.open(dealt().record())["host"]
    answer = server.http.post(f"/t/{gm}/talathen/prompt", json={"line": line}).json()
    assert f'data-complete="{offered}"' in answer["parts"]["prompt"]


def any_limit(view, chance):
    """An officer, and an order of theirs with a limit."""
    officer, most = chance.choice([*view.officers] or ["nobody"]), chance.randint(0, 12)
    resources = chance.sample([*view.resources], 3)
    return officer, chance.choice(
        [
            f"invest {officer}, and pay up to {most}",
            f"improve {officer}, and pay up to {most} on {resources[0]}",
            f"overtime {officer}, and produce {', '.join(resources)}",
        ]
    )


def check_lapse(table, who):
    before, played = table.view, len(table.moves)
    with table.table.changing() as state:
        state.hosted.lapse(table.viewers[who].seat, state.play)
        assert table.viewers[who].seat not in state.awaited
        assert state.hosted.game.phase is before.phase
        verbs = {move.split()[0] for move in state.hosted.game.moves[played:]}
        assert verbs <= {"decline", "close", "launch", "run", "despair", "accept", "refuse"}
        state.play_standing_moves()


def check_limits(table):
    """Each sentence about a limit agrees with the step before it. Gives how many there were."""
    steps, checked = list(table.state.hosted.game.steps()), 0
    for played, text, *_ in table.state.hosted.notices:
        order, before, after, _ = steps[played - 1] if played else [None] * 4
        if found := re.search(r"pay up to (\d+).*The price was (\d+)", text):
            most, price = map(int, found.groups())
            due = price if price <= min(most, before.treasury) else 0
            assert (before.treasury - after.treasury, "was paid" in text) == (due, bool(due))
            checked += 1
        elif found := re.search(r"The roll allowed (\d+) .*, and made (.*)\.", text):
            made = [after.pack.card[key].name for key in order.resources]
            assert re.split(", | and ", found[2]) == made
            assert len(made) <= int(found[1])
    return checked


@pytest.mark.slow
def test_over_many_campaigns_no_limit_is_passed_and_nobody_holds_the_game_up(seat):
    checked = rounds = 0
    for seed in range(8):
        chance = random.Random(seed)
        rulings = {"lasting_overtime": seed % 3 == 0, "actions_each": 1 + seed % 2}
        table = seat(new_campaign(players=["Ann", "Bo", "Cy"], rulings=rulings), seed)
        if seed % 2:
            table.give("GM", "adjust fighter-commander to Bo: promoted\nrequest 2 fuel: a raid")
        table.auto_advance(seed % 4 > 0)
        for _ in range(90):
            view, draw = table.state.hosted.game.view(GM), chance.random()
            if table.awaited and draw < 0.15:
                check_lapse(table, chance.choice(table.awaited))
            elif table.awaited and draw < 0.3:
                table.give(chance.choice(table.awaited), "pass")
            elif draw < 0.33 and table.moves:
                table.undo()
                table.restart()
            elif draw < 0.65:
                officer, order = any_limit(view, chance)
                with suppress(Refusal):
                    table.give("GM", order if view.phase == "commanders" else f"leave {order}")
                    assert view.phase != "commanders" or not table.view.officers[officer].choice
            elif view.can_be_sent and draw < 0.9:
                with suppress(Refusal):
                    table.give(
                        "GM", f"send {chance.choice(view.can_be_sent)} to {view.free_worlds[0]}"
                    )
            else:
                legal = [*random_play.offered(view), random_play.way_forward(view)]
                table.give("GM", chance.choice(legal) if draw < 0.85 else legal[-1])
        game = table.state.hosted.game
        assert from_record(game.record()).view(GM) == game.view(GM)
        checked, rounds = checked + check_limits(table), rounds + game.round
    assert min(checked, rounds) > 20
