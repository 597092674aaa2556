"""The GM's editor without a browser: what its form shows, and what saving it does."""

import re
from contextlib import suppress
from html.parser import HTMLParser
from random import Random

import pytest

from haulage import Refusal, talathen
from haulage.table.talathen.pack_editor.controls import controls, names_in
from haulage.table.talathen.pack_editor.draft import Draft
from haulage.table.talathen.pack_editor.drawing import laid_out
from haulage.table.talathen.pack_editor.forms import FORMS
from haulage.table.talathen.pack_editor.offers import on_card, on_talent
from haulage.table.talathen.pack_editor.reading import Reader
from haulage.table.talathen.pack_editor.routes import Editing, answer
from haulage.table.talathen.pack_editor.saving import plan_saving
from haulage.talathen.cards import Card, Kind
from haulage.talathen.dials import DIALS
from tests.talathen.campaigns import CARDS, buying, campaign, card, dealt, gm, played

PERMIT = card("Permit", kind="asset", term=2, effect={"does": ["cost of rope by -1"]})
HIDDEN = {"cost": 0, "copies": 0, "worth": 0}  # on an event or a basic resource
WITH_PERMIT = {"pack": {"cards": [*CARDS, PERMIT]}}


class Page(HTMLParser):
    """A form as a browser would read it."""

    def __init__(self, markup):
        super().__init__()
        self.values, self.options, self._open = {}, {}, None
        self.feed(markup)

    def handle_starttag(self, tag, attrs):
        has = dict(attrs)
        if tag in ("select", "textarea", "datalist"):
            self._open = has.get("name")
            self.options[self._open] = []
        elif tag == "option" and "value" in has:
            self.options[self._open].append(has["value"])
            if "selected" in has:
                self.values[self._open] = has["value"]
        elif tag == "input":
            self.values[has["name"]] = has.get("value", "on" * ("checked" in has))


class Editor:
    def __init__(self, game, about):
        self.game = game
        self._ask(about=about)

    def type(self, **fields):
        """Set some fields. `effect_0_what` stands for `effect.0.what`."""
        self.draft["fields"] |= {name.replace("_", "."): text for name, text in fields.items()}
        return self.act(None)

    def act(self, action, **more):
        return self._ask(draft=self.draft, action=action, **more)

    def save(self):
        """The verbs and dials of the orders that were given, or None if saving is refused."""
        if (orders := self.act("save").orders) is None:
            return None
        played(self.game, *orders)
        return [re.split(" of | = ", order)[0] for order in orders]

    @property
    def page(self):
        return Page(self.markup)

    @property
    def faults(self):
        return dict(re.findall(r'id="fault-([^"]*)">([^<]*)', self.markup))

    def _ask(self, **body):
        got = answer(self.game.snapshot(), Editing(**body))
        self.draft, self.markup, self.orders = got["draft"], got["markup"], got["orders"]
        return self


def does(game, key):
    return [str(change) for change in game.pack.card[key].effect.does]


def require_nothing_lost(game, name, key):
    """The form alone, as it is drawn, gives the very thing that it was opened on."""
    form, editor = FORMS[name], Editor(game, f"{name} {key}")
    shown = editor.draft["fields"] | editor.page.values
    thing = form.present(game)[key].written()
    assert form.model.read(thing | form.data(Reader(shown))).written() == thing
    assert form.model.read(form.data(Reader(shown))).written() | HIDDEN == thing | HIDDEN
    assert not editor.faults


def test_nothing_in_the_built_in_pack_is_changed_by_opening_and_saving_it():
    game = talathen.new_campaign(1)
    for name, form in FORMS.items():
        for key in form.present(game):
            require_nothing_lost(game, name, key)
            assert plan_saving(game, Draft.open(game, f"{name} {key}")).orders == []


def any_card(chance, name, names):
    """A card with as many of some random parts as its kind can hold."""
    turns = [
        "by +2",
        "by -1",
        "by -50%",
        "by +10%",
        "to 3",
        "to no",
        "to high",
        "by +b ^g -y",
        "to yyg",
        "to none",
        "to Kel",
        "to ann",
    ]
    older = [
        {"credits": chance.choice([-2, 3])},
        {"cards": {"Rope": 2, "fuel": 1}},
        {"income": -1},
        {"manufacturing": {"Fuel": -1, "Food": 0}},
        {"dice": {"smuggling": "bbk", "mental": "g"}},
        {"ship": {"name": "Stand by", "model": chance.choice(["GR-75", ""]), "hold": 0}},
        {"fighters": {"squadron": chance.choice(["red", "Strangers"]), "count": -1}},
        {"gm": '\nA "favour" <b>;\r\nlater'},
    ]
    data = card(name, kind=chance.choice(list(Kind)).value, copies=chance.randrange(3), text="x")
    data |= {"term": 2} if data["kind"] == "contract" else {}

    def add(**parts):
        with suppress(Refusal):
            Card.read(data | parts)
            data.update(parts)

    add(term=chance.choice([None, 3]), worth=chance.choice([None, 0]))
    add(asks=chance.choice([None, {"credits": 2, "cards": {"rope": 1}}]))
    for part in ("signing", "effect", "otherwise"):
        for more in chance.sample(older, 4):
            add(**{part: data.get(part, {}) | more})
        for dial in chance.sample(list(DIALS), 4):
            known = [*names.get(DIALS[dial].subject, {}), "chosen", "this", "all"]
            of = f" of {chance.choice(known)}" if DIALS[dial].subject else ""
            effect = data.get(part, {})
            for turn in chance.sample(turns, len(turns)):
                add(**{part: effect | {"does": [*effect.get("does", []), f"{dial}{of} {turn}"]}})
    return data


def test_no_part_of_a_random_card_is_lost_in_its_form():
    names = names_in(campaign()) | {"counter": ["Glory", '"Call to Arms"'], "goods": ["guns"]}
    cards = [any_card(Random(seed), f"Card {seed}", names) for seed in range(25)]
    game = campaign(pack={"cards": CARDS + cards})
    assert {each["kind"] for each in cards} == set(Kind)
    assert len({change.dial for change in game.pack.changes}) > 30
    for seed in range(len(cards)):
        require_nothing_lost(game, "card", f"card-{seed}")


def test_what_the_form_cannot_show_outlasts_a_change_to_something_else():
    odd = card("Odd", kind="contract", asks={}, effect={}, text="a\r\nb")
    game = campaign(pack={"cards": [*CARDS, odd]})
    before = game.pack.card["odd"].written()
    assert Editor(game, "card odd").type(cost="7").save() == ["revise"]
    assert game.pack.card["odd"].written() == before | {"cost": 7}


@pytest.mark.parametrize(("kind", "term"), [*((kind, "") for kind in Kind), (Kind.EVENT, "2")])
def test_every_choice_of_every_menu_can_work(kind, term):
    game = campaign(**WITH_PERMIT)
    names, (groups, use) = names_in(game), on_card(kind, timed=bool(term))
    card = FORMS["card"].blank | {"name": "X", "kind": kind, "term": term}
    card["asks.0.what"], card["asks.0.value"] = "part:credits", "1"  # if it is a contract
    for what in (what for group in groups.values() for what in group):
        first = controls({"what": what}, use, names)
        choices = [{c.slot: value} for c in first if c.type == "menu" for value in c.options]
        for choice in choices or [{}]:
            drawn = controls({"what": what} | choice, use, names)
            row = {c.slot: c.value or ("2" if c.type == "number" else "g") for c in drawn}
            fields = {f"effect.0.{slot}": text for slot, text in (row | {"what": what}).items()}
            read = Reader(card | fields)
            assert Card.read(FORMS["card"].data(read)).effect, (what, choice)
            assert not read.faults


def test_the_menus_leave_out_what_cannot_work():
    def page(**fields):
        return Editor(campaign(), "card").type(**fields).page.options

    assert {"treasury", "part:ship", "round"} <= {*page(kind="immediate")["effect.0.what"]}
    assert not {"treasury", "part:ship", "name"} & {*page(kind="asset")["effect.0.what"]}
    assert "treasury" in page(kind="event")["effect.0.what"]
    assert "treasury" not in page(kind="event", term="2")["effect.0.what"]
    worlds = ["all", "Naboo", "Varn", "Scoria"]
    assert page(kind="goods", effect_0_what="risk")["effect.0.subject"] == ["chosen", *worlds]
    assert page(kind="event", effect_0_what="risk")["effect.0.subject"] == ["this", *worlds]
    assert page(kind="immediate", effect_0_what="round")["effect.0.how"] == ["up"]
    assert "treasury" not in on_talent().whats["The books"]


@pytest.mark.parametrize(
    ("kind", "shown"),
    [
        ("goods", "cost"),
        ("asset", "cost term"),
        ("event", "term"),
        ("contract", "cost term asks.0.what signing.0.what otherwise.0.what"),
    ],
)
def test_the_form_shows_only_what_the_kind_uses(kind, shown):
    values = Editor(campaign(), "card").type(kind=kind).page.values
    some = {"cost", "term", "asks.0.what", "signing.0.what", "otherwise.0.what"}
    assert some & values.keys() == set(shown.split())


def test_a_new_card_is_read_back_and_can_go_on_sale_at_once():
    editor = Editor(game := buying(), "card")
    assert not editor.faults
    editor.type(kind="asset", effect_0_what="cost", effect_0_subject="common", effect_0_how="down")
    assert "−1 to the cost of common cards" in editor.markup
    assert editor.save() is None
    assert list(editor.faults) == ["name"]
    assert editor.type(name="Bazaar", supply="on").save() == ["revise", "adjust local"]
    game.play("buy bazaar from local")
    assert does(game, "bazaar") == ["cost of common by -1"]


def test_a_taken_name_is_refused():
    for about in ("card", "card grant"):
        editor = Editor(campaign(), about).type(name="ROPE!")
        assert editor.save() is None
        assert "has a card called Rope" in editor.faults["name"]


def test_faults_stand_at_their_fields_and_the_rest_is_still_read_back():
    editor = Editor(campaign(), "card grant").type(
        kind="asset",
        cost="two",
        effect_3_what="income",
        effect_4_what="triumph",
        effect_4_value="0",
    )
    assert editor.faults.keys() == {"cost", "effect.0", "effect.4"}
    assert "only be given once" in editor.faults["effect.0"]
    assert "+1" in editor.markup.partition('class="does"')[2].partition("</p>")[0]
    assert editor.type(kind="immediate", cost="2", effect_4_what="").save() == ["revise"]
    assert editor.game.pack.card["grant"].effect.credits == 3


def test_a_change_that_would_break_another_card_is_refused():
    editor = Editor(campaign(**WITH_PERMIT), "card rope").type(kind="event")
    assert editor.save() is None
    assert "Permit: Rope is an event" in editor.faults[""]


def test_a_rename_comes_first_and_is_followed_by_the_cards_own_changes():
    editor = Editor(game := dealt(), "card rope").type(name='Call to "Arms": now')
    assert editor.save() == ["adjust card-name"]
    editor = Editor(game, "card call").type(effect_0_what="cost")
    editor.type(name="Cord", effect_0_subject='Call to "Arms": now')
    assert editor.save() == ["adjust card-name", "revise"]
    assert does(game, "cord") == ["cost of Cord by +1"]
    assert [each.name for each in gm(game).markets["local"].cards] == ["Cord"]


def test_the_gm_is_asked_about_held_copies_only_if_it_matters():
    def asks(game, **fields):
        return "held" in Editor(game, "card permit").type(**fields).page.options

    held = dealt("sign permit: a gift", **WITH_PERMIT)
    assert not asks(dealt(**WITH_PERMIT), effect_0_value="2")
    assert not asks(held, cost="5")
    assert asks(held, effect_0_value="2")
    assert not asks(held, effect_0_subject="chosen")
    editor = Editor(held, "card permit").type(effect_0_subject="chosen")
    assert "as “Permit (old)”" in editor.markup


@pytest.mark.parametrize(("choice", "name"), [({}, "Permit"), ({"held": "stay"}, "Permit (old)")])
def test_held_copies_follow_unless_the_gm_says_otherwise(choice, name):
    game = dealt("sign permit: a gift", **WITH_PERMIT)
    Editor(game, "card permit").type(effect_0_how="up", **choice).save()
    assert [each.card.name for each in gm(game).assets] == [name]


def test_a_card_that_has_changed_meanwhile_is_noticed_and_both_changes_can_stand():
    editor = Editor(game := dealt(), "card grant").type(effect_0_value="9")
    game.play("adjust cost of grant to 6: a shortage")
    assert editor.save() is None
    assert "changed since you opened it" in editor.markup
    assert editor.act("update").save() == ["revise"]
    assert (game.pack.card["grant"].cost, game.pack.card["grant"].effect.credits) == (6, 9)


def test_a_card_that_is_gone_meanwhile_can_be_added_anew():
    editor = Editor(game := dealt(), "card grant").type(cost="9")
    game.play("adjust card-name of grant to Gift: a slip")
    assert editor.save() is None
    assert editor.act("update").save() == ["revise"]
    assert (game.pack.card["grant"].cost, game.pack.card["gift"].cost) == (9, 1)


def test_a_duplicate_leaves_its_original_alone():
    game = campaign()
    before = game.pack.card["charter"].written()
    Editor(game, "card charter").type(term="5").act("duplicate").save()
    assert game.pack.card["charter"].written() == before
    assert game.pack.card["charter-copy"].written() == before | {
        "name": "Charter (copy)",
        "term": 5,
    }


def test_worlds_are_changed_and_added_in_mid_round():
    game = dealt()
    editor = Editor(game, "world varn").type(name="Slag", risk="high", open="", boxes_rebel="101")
    assert list(editor.faults) == ["boxes.rebel"]
    assert editor.type(boxes_rebel="2").save() == ["adjust world-name", "revise"]
    slag = game.pack.world["slag"]
    assert (slag.risk, slag.open, slag.boxes.rebel) == ("high", False, 2)
    assert Editor(game, "world").type(name="Local").save() is None
    Editor(game, "world").type(name="Hoth").save()
    Editor(game, "diplomatic").type(name="Ord").save()
    Editor(game, "diplomatic kronos").type(name="Chronos").save()
    assert "hoth" in gm(game).markets
    assert list(gm(game).diplomatic_worlds) == ["chronos", "ord"]


def test_talents_are_built_from_the_same_menus():
    game = dealt()
    editor = Editor(game, "talents kel").type(talents_0_what="smuggling", talents_1_what="hold")
    assert editor.save() == ["adjust talents"]
    talents = gm(game).characters["kel"].talents
    assert list(map(str, talents)) == ["smuggling of this by +b", "hold of this by +1"]
    require_nothing_lost(game, "talents", "kel")
    Editor(game, "talents kel").type(talents_0_what="", talents_1_what="").save()
    assert not gm(game).characters["kel"].talents


def test_any_text_in_any_field_gets_an_answer():
    chance, game = Random(1), campaign(**WITH_PERMIT)
    texts = ["", " ", "-1", "9" * 30, "all", "this", "none", '"', "\n", "é<b>", "by", "to", "+S"]
    whats = [*DIALS, "part:ship", "part:dice", "part:cards", "part:fighters", "part:credits"]
    for _ in range(80):
        about, rows = chance.choice(
            [("card charter", "effect"), ("card charter", "asks"), ("talents kel", "talents")]
        )
        draft = Draft.open(game, about)
        draft.fields[f"{rows}.5.what"] = chance.choice(whats)
        draft, _ = laid_out(game, draft)
        for name in chance.sample([name for name in draft.fields if name != "kind"], 2):
            draft.fields[name] = chance.choice(texts)
        orders = answer(game, Editing(draft=draft, action="save"))["orders"]
        played(game.snapshot(), *orders or [])


def test_the_menus_offer_posts_and_percentages_and_no_hiding_of_a_stack():
    game = dealt(**WITH_PERMIT)
    editor = Editor(game, "card permit").type(effect_0_how="down-percent", effect_0_value="50")
    editor.type(effect_1_what="mental").type(effect_2_what="revealed")
    assert "Head of Finances" in editor.page.options["effect.1.subject"]
    assert editor.page.options["effect.2.value"] == ["yes"]
    assert editor.type(effect_1_subject="Head of Finances").save()
    assert does(game, "permit") == [
        "cost of rope by -50%",
        "mental of Head of Finances by +b",
        "revealed of chosen to yes",
    ]


def test_a_change_that_never_wears_off_is_pointed_out():
    editor = Editor(dealt(), "card").type(kind="event", effect_0_what="risk")
    assert "again each time that the card turns up" in editor.markup
    assert "never wears off" not in editor.type(term="2").markup
    assert "never wears off" in editor.type(kind="immediate").markup
    assert "never wears off" not in editor.type(effect_0_what="treasury").markup


def test_free_text_that_reads_like_changes_is_turned_into_them_and_its_rest_stays():
    game = dealt()
    editor = Editor(game, "card grant").type(effect_gm="Vader frowns! Lose 2 Fuel and 1 Food.")
    assert "−2 to the stockpile of Fuel and −1 to the stockpile of Food" in editor.markup
    assert "Make it a change" not in editor.act("convert", part="effect").markup
    editor.save()
    assert does(game, "grant") == ["stockpile of Fuel by -2", "stockpile of Food by -1"]
    effect = game.pack.card["grant"].effect
    assert (effect.credits, effect.gm) == (3, "Vader frowns!")


def test_no_change_is_offered_for_free_text_where_it_could_not_work():
    editor = Editor(dealt(), "card").type(kind="asset", effect_gm="Gain 3 credits.")
    assert "Make it a change" not in editor.markup
    assert editor.act("convert", part="effect").draft["fields"]["effect.gm"] == "Gain 3 credits."


def test_the_menu_has_one_way_to_give_credits_and_one_to_give_goods():
    whats = {*Editor(dealt(), "card").page.options["effect.0.what"]}
    assert whats & {"treasury", "part:credits", "stockpile", "part:cards"} == {
        "treasury",
        "stockpile",
    }


@pytest.mark.parametrize("dial", [name for name, each in DIALS.items() if each.value == "yes_no"])
def test_a_switch_starts_at_the_value_that_changes_something(dial):
    game = dealt()
    values = Editor(game, "card").type(effect_0_what=dial).page.values
    assert values["effect.0.value"] != next(iter(game.readings()[dial].values()))


def test_an_upkeep_is_folded_away_until_a_card_has_one():
    game = buying(**WITH_PERMIT)
    assert "folded-upkeep" not in Editor(game, "card rope").markup
    editor, opened = Editor(game, "card permit"), 'id="folded-upkeep" open'
    assert opened not in editor.markup
    editor.type(upkeep_0_what="part:cards", upkeep_0_subject="fuel", upkeep_0_value="2")
    assert opened in editor.markup
    assert editor.save() == ["revise"]
    assert game.pack.card["permit"].upkeep.cards == {"fuel": 2}
    require_nothing_lost(game, "card", "permit")


def test_a_card_may_require_any_asset_but_itself():
    game = buying(**WITH_PERMIT)
    alone = Editor(game, "card permit").type(requires_0_what="part:asset")
    assert "no other asset" in alone.faults["requires.0"]
    editor = Editor(game, "card rope").type(requires_0_what="part:asset")
    assert editor.page.options["requires.0.subject"] == ["permit"]
    assert editor.save() == ["revise"]
    assert game.pack.card["rope"].requires == ("permit",)
    require_nothing_lost(game, "card", "rope")
    assert "Rope requires Permit" in Editor(game, "card permit").type(kind="goods").faults[""]


def test_a_card_may_bring_a_character():
    editor = Editor(game := buying(), "card rope")
    editor.type(effect_0_what="part:character", effect_0_subject="Vex", effect_0_value="gg")
    assert list(editor.faults) == ["effect.0"]
    assert editor.type(effect_0_smuggling="yyg").save() == ["revise"]
    assert str(game.pack.card["rope"].effect.character.smuggling) == "yyg"
    require_nothing_lost(game, "card", "rope")
