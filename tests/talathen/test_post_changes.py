"""Changes that name a post: in place of its holder, or for its actions."""

import pytest

from haulage import Refusal
from haulage.talathen.change_checks import change_warnings
from haulage.talathen.changes.change import parse_change
from haulage.talathen.free_text import suggested_changes
from tests.talathen.campaigns import (
    SETUP,
    bought,
    buying,
    dealt,
    extra,
    gm,
    played,
    with_cards,
)

DROID = extra("Droid", "asset", "mental of Head of Finances by +b")
AIDE = extra("Aide", "asset", "actions of the Director by +1")


def boosted(game):
    return list(gm(game).sums.get("mental", {}))


def actions_left(game):
    """How often Mara can still act."""
    game, count = game.snapshot(), 0
    while gm(game).officers["mara"].actions:
        played(game, "support Mara = S")
        count += 1
    return count


def test_a_lasting_change_moves_with_the_post():
    game = dealt("sign Droid: a gift", pack=with_cards(DROID))
    assert boosted(game) == ["fin"]
    assert gm(game).assets[0].card.does.endswith("to the mental pool of the Head of Finances.")
    assert boosted(played(game, "adjust holder of Head of Finances to Kel: promoted")) == ["kel"]
    assert boosted(played(game, "adjust name of Kel to Cy: a disguise")) == ["cy"]
    assert boosted(played(game, "adjust holder of finances to none: resigned")) == []


def test_a_change_that_acts_once_stays_with_the_holder_and_needs_one():
    game = buying(pack=with_cards(extra("Course", "immediate", "mental of director by +g")))
    assert "Course takes the mental pool of Mara from ygg to yggg." in bought(game, "Course")
    game.play("adjust holder of director to none: resigned")
    assert bought(game, "Course")[-1].endswith("Nobody is Director of Logistics.")
    assert str(gm(game).characters["mara"].mental) == "yggg"


def test_the_record_of_an_adjustment_names_the_holder():
    game = dealt("adjust mental of the Head of Finances by +b: a course")
    assert game.moves[-1] == "adjust mental of fin by +b: a course"


def test_a_character_s_own_name_wins_also_in_the_card_s_words():
    game = dealt(pack=with_cards(extra("Tutor", "asset", "mental of Director by +b")))
    played(game, "adjust name of Kel to Director Voss: a title", "adjust local of Tutor by 1: new")
    on_sale = next(card for card in gm(game).markets["local"].cards if card.key == "tutor")
    assert on_sale.does.endswith("of Director Voss.")
    assert boosted(played(game, "sign Tutor: a gift")) == ["director-voss"]
    assert gm(game).assets[0].card.does == on_sale.does


def test_a_post_is_no_stranger_to_check_and_is_read_in_free_text():
    game = dealt(pack=with_cards(DROID, AIDE) | {"start": SETUP})
    assert list(change_warnings(game.pack)) == []
    change = "mental of Head of Finances by +b"
    assert suggested_changes(change, game.choices()) == [parse_change(change)]


def test_one_post_s_actions_go_on_top_of_those_of_each():
    game = dealt("sign Aide: a gift", pack=with_cards(AIDE))
    assert gm(game).assets[0].card.does.endswith("+1 to the actions of the Director of Logistics.")
    assert gm(game).sums["actions"] == {"director": "1 + 1 for Aide = 2"}
    assert actions_left(game) == 2
    assert not gm(played(game, "finance Fin = S")).officers["fin"].actions
    assert actions_left(played(game, "adjust actions of director by +1: a deputy")) == 3
    assert actions_left(played(game, "adjust actions-each by +1: a long week")) == 4
    assert actions_left(played(game, "cancel Aide: recalled")) == 3


def test_a_post_can_be_left_without_an_action():
    game = dealt("adjust actions of director to 0: ill")
    with pytest.raises(Refusal, match="no action left"):
        game.play("support Mara")
