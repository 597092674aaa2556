"""Worked cases of changes: each kind of card, stacking, expiry, subjects, talents and counters."""

import pytest

from haulage import Refusal
from haulage.talathen import GM
from haulage.talathen.card_words import card_words
from haulage.talathen.cards import Card
from haulage.talathen.changes.change import Change, parse_change
from haulage.talathen.hand_over import hand_overs
from tests.talathen.campaigns import (
    DEAL,
    PACK,
    SETUP,
    TREASURY,
    bought,
    buying,
    campaign,
    card,
    counts,
    dealt,
    does,
    extra,
    gm,
    next_round,
    played,
    said,
    smuggling,
    told,
    with_cards,
)

QUARTERMASTER = extra("Quartermaster", "asset", "cost of common by -1", term=2)
AMBUSH = extra("Ambush", "event", "treasury by -2")
CRACKDOWN = extra("Crackdown", "event", "risk of this by +1", term=2)
DELIVERY = card(
    "Delivery",
    copies=0,
    kind="contract",
    term=2,
    asks={"credits": 1},
    effect=does("treasury by +7"),
    otherwise=does("treasury by -3"),
)
LOAN = DELIVERY | {
    "name": "Loan",
    "cost": 0,
    "asks": {"credits": 9},
    "signing": does("treasury by +6"),
    "effect": None,
}


def shop(*cards, **setup):
    return buying(pack=with_cards(*cards), **setup)


def to_phase(game, round, phase):
    while (game.round, game.phase) != (round, phase):
        game.play("next")
    return game


def rope(game):
    """The cost of a Rope at Naboo, and its sum."""
    [card] = [card for card in gm(game).markets["naboo"].cards if card.key == "rope"]
    return card.cost, card.sum


def held(game):
    return [(asset.card.name, asset.rounds_left) for asset in game.view().assets]


def crew(**talents):
    return [each | {"talents": talents.get(each["name"], [])} for each in SETUP["characters"]]


def test_common_cards_cost_less_until_the_term_ends():
    game = shop(QUARTERMASTER)
    assert bought(game, "Quartermaster")[-1] == (
        "Quartermaster is in force through round 2: −1 to the cost of common cards."
    )
    assert rope(game) == (0, "1 − 1 for Quartermaster = 0")
    game.play("buy rope from Naboo for 0")
    assert (gm(game).treasury, held(game)) == (TREASURY - 1, [("Quartermaster", 2)])
    assert game.pack.card["rope"].cost == 1
    assert held(to_phase(game, 2, "end")) == [("Quartermaster", 1)]
    assert said(game, "next")[-1] == "Quartermaster has run its term."
    assert game._state.pack == game.pack


def test_an_asset_takes_no_room_in_a_hold():
    game = played(shop(QUARTERMASTER), *["buy rope from Naboo"] * 2)
    played(game, "plant Quartermaster on Naboo: a find", "buy Quartermaster from Naboo")
    assert (gm(game).markets["naboo"].room, held(game)) == (0, [("Quartermaster", 2)])


def test_smuggling_compartments_enlarge_a_chosen_hold_at_once():
    game = shop(extra("Compartments", "immediate", "hold of chosen by +1"))
    with pytest.raises(Refusal, match='needs a ship: add "choosing NAME"'):
        bought(game, "Compartments")
    assert said(game, "buy Compartments from local choosing Hawk")[-1] == (
        "Compartments takes the hold of Hawk from 2 to 3."
    )
    assert gm(game).markets["naboo"].room == 3
    assert [ship.hold for ship in gm(next_round(game)).ships.values()] == [3, 3, 5]


def test_a_bribed_harbour_master_eases_the_runs_of_two_more_rounds():
    game = shop(extra("Bribe", "asset", "risk of chosen by -1", term=3))
    bought(game, "Bribe", "Scoria")
    for round, pool in ((2, "yggpp"), (3, "yggpp"), (4, "yggppp")):
        played(to_phase(game, round, "smugglers"), "send Kel to Scoria")
        assert str(gm(game).runs["kel"].pool) == pool
        game.play("recall Kel")


def test_a_pirate_ambush_acts_when_it_is_turned_up_and_cannot_be_bought():
    game = smuggling("plant Ambush on Naboo: pirates", pack=with_cards(AMBUSH))
    played(game, "send Kel to Naboo", "run Kel = S")
    assert gm(game).treasury == TREASURY
    assert "Ambush" not in told(game)
    assert said(game, "next")[-2:] == [
        "Ambush turns up at Naboo.",
        "Ambush takes the treasury from 20 to 18.",
    ]
    with pytest.raises(Refusal, match="an event, which cannot be bought"):
        game.play("buy Ambush from Naboo")
    assert gm(next_round(game)).treasury == TREASURY - 2


def test_an_event_that_stays_face_down_never_acts():
    game = next_round(smuggling("plant Ambush on Varn: pirates", pack=with_cards(AMBUSH)))
    assert (gm(game).treasury, "Ambush" in told(game)) == (TREASURY, False)


def test_a_crackdown_on_top_of_a_stack_lasts_into_the_next_round_and_reveals_no_other_card():
    game = campaign(pack=with_cards(CRACKDOWN | {"copies": 1}))
    game.play(DEAL.replace("varn: rope", "varn: crackdown"))
    varn = game.view().markets["varn"]
    assert (varn.risk, counts(varn.cards), varn.face_down) == ("high", {"crackdown": 1}, 1)
    assert [gm(next_round(game)).markets["varn"].risk for _ in range(2)] == ["high", "medium"]


@pytest.mark.parametrize("term", [None, 2])
def test_an_event_at_home_says_that_it_has_no_world(term):
    game = dealt(pack=with_cards(CRACKDOWN | {"term": term}))
    assert said(game, "adjust local of Crackdown by 1: spies")[-1] == (
        'Crackdown cannot bring about “+1 to the risk of this world”. Nothing here is "this world".'
    )


@pytest.mark.parametrize(
    ("contract", "signed", "fulfilled", "failed"), [(DELIVERY, -1, 6, -3), (LOAN, 6, -9, -3)]
)
def test_a_contract_is_fulfilled_in_time_or_else(contract, signed, fulfilled, failed):
    game, name = shop(contract), contract["name"]
    bought(game, name)
    assert gm(game).treasury == TREASURY + signed
    before = gm(to_phase(game, 3, "purchases")).treasury
    endings = {f"fulfil {name}": fulfilled, "next": failed, f"cancel {name}: forgiven": 0}
    for order, change in endings.items():
        after = gm(next_round(played(game.snapshot(), order)))
        assert (after.treasury, after.contracts) == (before + change, ())


def test_a_contract_that_was_bought_earlier_is_not_paid_for_signing_again():
    game = campaign("sign Loan bought 0: from last time", pack=with_cards(LOAN))
    assert gm(game).treasury == SETUP["treasury"]


def test_propaganda_a_favour_and_a_field_hospital_act_when_spent():
    cards = (
        extra("Propaganda", "goods", "rebels of Kronos by +1"),
        extra("Favour", "goods", "clout of chosen by +2"),
        extra("Hospital", "goods", "wounded of chosen to 0"),
    )
    game = dealt("adjust wounded of all to 3: a crash", pack=with_cards(*cards))
    game.play("adjust handed of all by 2: a gift")
    assert said(game, "spend propaganda, 2 favour, hospital choosing Bo, Ann, Kel: a push")[1:] == [
        "Propaganda takes Rebel influence on Kronos from 0 to 1.",
        "Favour takes the clout of Bo from 0 to 2.",
        "Favour takes the clout of Ann from 0 to 2.",
        "Hospital: Kel is healed.",
    ]
    assert [each.wounded_until for each in gm(game).characters.values()] == [3, 3, 3, 0, 3, 3]
    game.play("spend hospital: for whom?")
    assert gm(game).reminders == {1: "Hospital: a character of your choice is healed."}


def test_better_tooling_lowers_the_price_of_improving():
    game = dealt(pack=with_cards(extra("Tooling", "asset", "manufacturing-price by -1")))
    played(game, "sign Tooling: a gift", "improve Manu = S", "pay Manu on Fuel")
    assert gm(game).treasury == TREASURY - (4 * 3 - 2)


def test_a_slicers_talent_lends_a_die_to_her_alone_and_only_at_liberty():
    game = dealt(characters=crew(Mara=["mental of this by +b", "income by +1"]))
    pools = {key: str(each.actions["invest"]) for key, each in list(gm(game).officers.items())[:2]}
    assert pools == {"mara": "yggbpp", "fin": "yggpp"}
    assert gm(game).sums["income"] == {"": "8 + 1 for Mara's talent = 9"}
    assert gm(played(game, "adjust captured of Mara to yes: a raid")).income == 8


def test_the_gm_gives_and_takes_talents_in_words():
    game = campaign()
    assert said(game, 'adjust talents of Kel to "hold of this by +1": a refit') == [
        "GM: Kel now has 1 talent: +1 to the hold of Hawk. Reason: “a refit”."
    ]
    game.play("adjust ship of Kel to Mule: a swap")
    assert [ship.hold for ship in gm(game).ships.values()] == [2, 4, 5]
    assert "Kel now has no talents" in said(game, "adjust talents of Kel to none: lost")[0]
    for talents, why in (("hold of Kite by 1", "no ship"), ("income by 1;" * 21, "at most 20")):
        with pytest.raises(Refusal, match=why):
            game.play(f'adjust talents of Kel to "{talents}": a slip')


def test_a_run_is_called_off_when_the_talent_that_opened_its_world_is_captured():
    game = smuggling(
        "adjust open of Varn to no: a siege", characters=crew(Kel=["open of Varn to on"])
    )
    played(game, "send Juno to Varn", "send Kel to Naboo", "run Kel = F")
    assert said(game, "despair Kel = captured")[-1] == "The run to Varn is called off."


@pytest.mark.parametrize(
    ("changes", "cost", "terms"),
    [
        (["by -1", "to 5", "by +2"], 6, "1 → 5 for B − 1 for A + 2 for C = 6"),
        (["to 5", "to 3"], 3, "1 → 5 for A → 3 for B"),
        (["by -3", "by +4"], 2, "1 − 3 for A + 4 for B = 2"),
        (["by -3", "by +1"], 0, "1 − 3 for A + 1 for B = −1, so the minimum: 0"),
    ],
)
def test_changes_stack_with_to_first_then_the_oldest_and_the_floor_last(changes, cost, terms):
    names = "ABC"[: len(changes)]
    cards = [extra(n, "asset", f"cost of Rope {c}") for n, c in zip(names, changes, strict=True)]
    game = played(shop(*cards), *(f"sign {name}: a gift" for name in names))
    assert rope(game) == (cost, terms)
    assert gm(played(game, "buy rope from Naboo")).treasury == TREASURY - cost


def test_risks_switches_and_pools_keep_their_terms_too():
    changes = "risk of Varn by +2", "open of Varn to no", "mental of Fin by -ygg", "support by +b"
    game = campaign("sign Odd: a gift", pack=with_cards(extra("Odd", "asset", *changes)))
    assert gm(game).sums == {
        "risk": {"varn": "medium + 2 for Odd, so the maximum: high"},
        "open": {"varn": "yes → no for Odd"},
        "mental": {"fin": "ygg − ygg for Odd = g"},
        "support": {"": "none + b for Odd = b"},
    }


def test_a_rise_is_priced_by_the_bent_value_and_written_into_the_base():
    game = dealt("sign Mine: a gift", pack=with_cards(extra("Mine", "asset", "income by +2")))
    assert said(played(game, "invest Fin = S"), "pay Fin")[0] == (
        "Fin raises income to 9 (now 9 + 2 for Mine = 11). The price: 11 − 2 for a success = 9."
    )
    assert gm(played(game, "cancel Mine: a cave-in")).income == 9


def test_a_penalty_names_no_asset_that_has_just_ended():
    mine = extra("Mine", "asset", "income by +2", term=1)
    debt = DELIVERY | {"term": 1, "otherwise": does("income by -1")}
    game = campaign("sign Mine: a gift", "sign Delivery: a debt", pack=with_cards(mine, debt))
    assert said(to_phase(game, 1, "end"), "next")[-1] == "Delivery takes income from 8 to 7."


def test_cancel_takes_the_oldest_copy_unless_it_is_numbered():
    game = campaign(pack=with_cards(extra("Bribe", "asset", "hold of chosen by +1")))
    played(game, *(f"sign Bribe choosing {ship}: a gift" for ship in ("Hawk", "Mule", "Whale")))
    played(game, "cancel Bribe numbered 3: found out", "cancel Bribe: found out")
    assert [ship.hold for ship in gm(game).ships.values()] == [2, 4, 5]
    with pytest.raises(Refusal, match="has 1 copy of Bribe"):
        game.play("cancel Bribe numbered 2: a slip")


def test_a_later_number_for_the_round_ends_the_terms_that_are_past():
    game = played(shop(QUARTERMASTER, DELIVERY), "sign Quartermaster: a gift", "sign Delivery: so")
    assert said(game, "adjust round to 3: time passes")[1:] == ["Quartermaster has run its term."]
    assert said(game, "adjust round by 1: time passes")[1:] == [
        "Delivery has run its term.",
        "Delivery takes the treasury from 20 to 17.",
    ]


def test_a_contract_waits_for_its_first_round_when_the_round_is_numbered_back():
    game = played(shop(DELIVERY, round=5), "sign Charter: so", "sign Delivery: so")
    game.play("adjust round to 4: a slip")
    with pytest.raises(Refusal, match="first acts in the round after"):
        game.play("fulfil Delivery")
    assert "Charter brings" not in told(to_phase(game, 5, "end"))
    assert "Charter brings" in told(to_phase(game, 6, "commanders"))


THIS = "risk of this by +1", "rich of this to yes", "hold of this by +1", "clout of this by +1"


def test_this_is_the_world_and_its_smuggler_and_at_home_it_is_chosen():
    game = played(shop(extra("Deal", "immediate", *THIS)), "plant Deal on Naboo: a find")
    assert said(game, "buy Deal from Naboo")[2:] == [
        "Deal takes the risk of Naboo from low to medium.",
        "Deal: Kel is rich.",
        "Deal takes the hold of Hawk from 2 to 3.",
        "Deal takes the clout of Ann from 0 to 1.",
    ]
    assert bought(game, "Deal", "Scoria, Juno, Whale, Bo")[2:] == [
        "Deal: “+1 to the risk of Scoria” changes nothing.",
        "Deal: Juno is rich.",
        "Deal takes the hold of Whale from 5 to 6.",
        "Deal takes the clout of Bo from 0 to 1.",
    ]


def test_a_despair_result_means_its_own_run_by_this():
    face = {"name": "Tailed", "fate": "escaped", "effect": does(*THIS, "wounded of this by +2")}
    game = smuggling(
        "send Rook to Varn", "run Rook = F", pack={"despair": [*PACK["despair"], face]}
    )
    view = gm(played(game, "despair Rook = Tailed"))
    assert (view.markets["varn"].risk, view.ships["whale"].hold) == ("high", 6)
    assert (view.players["bo"].clout, view.characters["rook"].wounded_until) == (1, 3)


def test_an_asset_follows_its_target_through_a_new_name_but_passes_to_no_newcomer():
    game = campaign(pack=with_cards(extra("Bribe", "asset", "hold of chosen by +1")))
    played(game, "sign Bribe choosing Hawk: a gift", "adjust ship-name of Hawk to Kite: paint")
    assert gm(game).ships["kite"].hold == 3
    played(game, "scrap Kite: a crash", "acquire Kite hold 2: a purchase")
    assert gm(game).ships["kite"].hold == 2


def test_a_change_names_a_card_by_its_first_words_if_no_other_starts_so():
    sale = extra("Sale", "asset", "cost of Guns by -1")
    assert (
        campaign("sign Sale: so", pack=with_cards(sale))._state.pack.card["guns-for-hire"].cost == 1
    )
    with pytest.raises(Refusal, match="could be guns-for-hire or guns-galore"):
        campaign(pack=with_cards(sale, extra("Guns Galore", "goods")))


def test_a_change_that_cannot_be_made_is_skipped_and_the_next_is_made():
    changes = "captured of Zed to yes", "holder of finances to Mara", "treasury by -99"
    game = shop(extra("Plot", "immediate", *changes))
    stranger, two_posts, loss = bought(game, "Plot")[2:]
    assert 'There is no character "Zed"' in stranger
    assert "Mara would hold two posts" in two_posts
    assert (loss, list(gm(game).officers)) == (
        "Plot takes the treasury from 19 to 0.",
        ["mara", "fin", "manu"],
    )


def test_what_a_card_hands_over_at_the_deal_is_on_the_new_rounds_list():
    pension = extra("Pension", "contract", "handed of Rope by +2", "handed of Rope by -1", term=1)
    game = campaign(pack=with_cards(pension))
    played(next_round(played(game, DEAL, "sign Pension: so")), "deal", "spend rope: a raid")
    lists = hand_overs(game.opening, game.steps())
    assert lists[1] == []
    assert [each.outcome for each in lists[2]] == ["1 lost to a card and 1 spent (“a raid”)."]


def test_a_counter_exists_from_its_first_use_in_any_spelling_until_it_is_0():
    talents = crew(Kel=["counter of Heat by +1"], Fin=["counter of HEAT by +1"])
    game = shop(extra("Parade", "immediate", "counter of Glory by +2"), characters=talents)
    game.play("adjust counter of glory by 1: a medal")
    assert bought(game, "Parade")[-1] == "Parade takes Glory from 1 to 3."
    assert game.view().counters == {"Glory": 3, "HEAT": 2}
    assert played(game, "adjust counter of GLORY to 0: shame").choices(GM)["counter"] == {}
    for change in ("counter of Glory by -1", "counter of all by 1"):
        with pytest.raises(Refusal):
            game.play(f"adjust {change}: a slip")


def test_counters_are_limited():
    game = campaign(*(f"adjust counter of C{n} by 1: so" for n in range(200)))
    with pytest.raises(Refusal, match="at most 200 counters"):
        game.play("adjust counter of Glory by 1: so")
    cards = [extra(f"C{n}", "goods", f"counter of C{n} by +1") for n in range(201)]
    with pytest.raises(Refusal, match="at most 200 counters"):
        campaign(pack=with_cards(*cards))


def test_events_and_assets_are_limited():
    game = shop(QUARTERMASTER, AMBUSH, extra("Boom", "event", "income by +1", term=1))
    assert said(game, "adjust local of Boom to 1000000: a slip")[-1] == (
        "Nothing comes of 999800 × Boom at the local supply. At most 200 events act in a round."
    )
    assert gm(game).income == 208
    game.play("adjust local of Quartermaster by 1: a find")
    for order in ("sign Quartermaster: a gift", "buy Quartermaster from local"):
        with pytest.raises(Refusal, match="At most 200 assets"):
            game.play(order)


@pytest.mark.parametrize(
    ("each", "words"),
    [
        (LOAN, "On signing: +6 credits. Within 2 rounds, pay 9 credits. Otherwise: −3 credits."),
        (
            DELIVERY | {"asks": None},
            "Every round for 2 rounds: +7 credits. After 2 rounds: −3 credits.",
        ),
        (AMBUSH, "When it turns up: −2 credits."),
        (CRACKDOWN | {"term": None}, "When it turns up: +1 to the risk of this world for good."),
        (extra("A", "immediate", effect={"income": 1}), "At once: +1 income for good."),
        (CRACKDOWN | {"term": 1}, "For the rest of the round: +1 to the risk of this world."),
        (extra("A", "asset", effect={"income": 1}), "For good: +1 income."),
        (extra("A", "asset", effect={"gm": "Spy."}), "For good (for the GM to apply): Spy."),
        (
            extra("A", "asset", "manufacturing-price by -3"),
            "For good: −3 to the multiplier in the price of raising manufacturing.",
        ),
        (
            extra("A", "contract", "clout of chosen by +1", term=2),
            "Every round for 2 rounds: +1 to the clout of a player of your choice. "
            "You choose the player once, on buying.",
        ),
        (
            LOAN | {"otherwise": {"does": ["captured of chosen to yes"]}},
            "On signing: +6 credits. Within 2 rounds, pay 9 credits. Otherwise: a character of "
            "your choice is captured. You choose the character once, on buying.",
        ),
        (
            extra("A", "immediate", effect={"ship": {"name": "Jay", "model": "Tug", "hold": 3}}),
            "At once: the ship Jay (Tug) that holds 3.",
        ),
        (
            extra("A", "immediate", effect={"ship": {"name": "Jay", "hold": 3}}),
            "At once: the ship Jay that holds 3.",
        ),
        (
            extra("A", "immediate", "wounded of this by +1", "round by +2"),
            "At once: this smuggler misses 1 more round for a wound "
            "and the campaign skips 2 rounds.",
        ),
    ],
)
def test_a_card_is_worded_from_its_changes(each, words):
    assert card_words(campaign().pack, Card.read(each)) == words


def test_a_contract_in_play_names_its_choice_and_asks_for_none():
    pack = with_cards(extra("Fame", "contract", "clout of chosen by +1", term=2))
    [held] = buying("sign Fame choosing Bo: a gift", pack=pack).view().contracts
    assert [*map(str, held.card.passages)] == ["Every round for 2 rounds: +1 to the clout of Bo."]


@pytest.mark.parametrize(
    ("effect", "advised"),
    [
        ({"credits": 1}, True),
        ({"does": ["treasury by +1"]}, True),
        ({"ship": {"name": "Jay", "hold": 3}}, False),
        ({"character": {"name": "Vex", "mental": "g", "smuggling": "g"}}, False),
        ({"does": ["captured of Kel to no"]}, False),
    ],
)
def test_a_contract_is_advised_in_place_of_an_asset_only_for_an_amount(effect, advised):
    with pytest.raises(Refusal, match="An immediate card does that") as refused:
        Card.read(extra("A", "asset", effect=effect))
    assert ("a contract" in str(refused.value)) == advised


@pytest.mark.parametrize(
    ("typed", "change"),
    [
        ("Cost of  common cards by – 1.", Change("cost", "common", difference=-1)),
        ("cost of Call to Arms to 2", Change("cost", "Call to Arms", 2)),
        ("adjust manufacturing price by 1", Change("manufacturing-price", difference=1)),
        ("chief to Back to Front", Change("chief", value="Back to Front")),
        ("hold of “This” by +1", Change("hold", "This", difference=1)),
    ],
)
def test_a_change_is_read_as_people_type_it(typed, change):
    assert parse_change(typed) == change


@pytest.mark.parametrize(
    ("kind", "change", "why"),
    [
        ("goods", "glory by +1", "belongs in the free text"),
        ("goods", "counter of ?! by +1", "needs a letter"),
        ("goods", "income by 0", "changes nothing"),
        ("goods", "risk of this by +1", '"this" can mean nothing'),
        ("goods", "chief to chosen", 'only stand after "of"'),
        ("goods", "risk of Nabo by +1", 'Did you mean "naboo"'),
        ("goods", "cost of Ambush by +1", "never for sale"),
        ("goods", "round to 1", "might never end"),
        ("goods", "income by 1" + " " * 999, "at most 1000 characters"),
        ("immediate", "support by -b", "no support to take away"),
        ("immediate", "support to none", "no support to take away"),
        ("event", "hold of chosen by +1", "nobody is there to choose"),
        ("asset", "smuggling of all by -p", "not in this pool"),
        ("asset", "actions-each to 0", "goes from 1 to 9"),
    ],
    ids=lambda text: text[:30],
)
def test_what_cannot_work_is_refused_with_its_place(kind, change, why):
    with pytest.raises(Refusal, match=rf"cards\[8\]\.effect\.does\[0\].*{why}"):
        campaign(pack=with_cards(extra("Dud", kind, change), AMBUSH))
