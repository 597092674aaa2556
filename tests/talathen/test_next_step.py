"""The amber button's order is never refused, and does what its label says."""

from random import Random

from haulage import talathen
from haulage.talathen import GM, Phase
from haulage.talathen.agenda import agenda
from haulage.talathen.next_step import Settle, next_step
from haulage.talathen.notation import write_order
from tests.talathen import campaigns
from tests.talathen.random_play import gm_view, offered, play_on


def step_of(game):
    view = game.view(GM)
    return next_step(view, agenda(view))


def true_labels(before, after):
    """Every label that would be true of this change, after the kind of step that it names."""
    if (before.phase, after.phase) == (Phase.REPLENISH, Phase.COMMANDERS):
        yield "deal", f"Deal round {before.round}"
    if (before.phase, after.round) == (Phase.END, before.round + 1):
        yield "end", f"End round {before.round}"
    if before.phase is not after.phase:
        title = {"staff": "chief of staff", "end": "end phase"}.get(after.phase, after.phase)
        yield "on", f"On to the {title}"
        return
    if after.command_done and not before.command_done:
        yield "finish", "Finish the buying"
    if before.can_be_sent and not after.can_be_sent and before.runs == after.runs:
        yield "launch", "Launch the runs"
    for key, officer in before.officers.items():
        settled = officer.choice and not (key in after.officers and after.officers[key].choice)
        if settled and before.treasury == after.treasury:
            yield "decline", f"Decline {before.characters[key].name}'s roll"
    for key, was in before.runs.items():
        name, run = before.characters[key].name, after.runs[key]
        if run.roll and not was.roll:
            yield "run", f"Roll {name}'s run"
        if run.despair and not was.despair:
            yield "despair", f"Roll {name}'s despair die"
        if was.despair and run.despair == was.despair and run.stage.settled > was.stage.settled:
            yield "accept", f"Accept “{before.despair[run.despair[-1]].name}” for {name}"


def test_over_random_campaigns_the_step_stands_and_its_label_is_true():
    kinds = set()
    for seed in range(4):
        game, chance = talathen.new_campaign(seed, players=["Ann", "Bo"]), Random(seed)
        game.play("adjust treasury to 0: so that some prices are out of reach")
        while game.round < 4:
            step, before = step_of(game), gm_view(game)
            if isinstance(step, Settle):
                ways = [o for o in offered(before) if o.startswith(("pay", "produce"))]
                assert any(step.officer in order.split() for order in ways)
                assert before.characters[step.officer].name in step.label
                kinds.add("settle")
            else:
                (trial := game.snapshot()).play(write_order(step.order))
                labels = {label: kind for kind, label in true_labels(before, trial.view(GM))}
                kinds.add(labels[step.label])
            play_on(game, chance)
    assert kinds >= {"deal", "end", "on", "finish", "launch", "despair", "settle"}


def test_a_launched_run_is_rolled_next():
    """Random play seldom launches before it rolls."""
    game = campaigns.smuggling("send Kel to Naboo", "launch")
    step, before = step_of(game), game.view(GM)
    game.play(write_order(step.order))
    assert ("run", step.label) in true_labels(before, game.view(GM))


def test_a_price_that_the_treasury_cannot_pay_is_declined():
    assert step_of(campaigns.dealt("invest Fin = S")).label == "Settle Fin's roll…"
    game = campaigns.dealt("invest Fin = S", "adjust treasury to 0: a theft")
    assert step_of(game)[::2] == ("Decline Fin's roll", "That is Bo's to do. Do it for them?")


def test_it_asks_before_it_takes_away_a_smuggler_or_a_reroll():
    game = campaigns.smuggling("send Kel to Naboo with 1 red")
    assert step_of(game).question == "Juno and Rook can be sent. Go on all the same?"
    campaigns.played(game, "run Kel = F", "despair Kel = wounded")
    assert step_of(game).label == "Accept “wounded” for Kel"
    assert "reroll" in step_of(game).question
    campaigns.played(game, "adjust fighter-commander to Bo: new", "ask Kel")
    assert step_of(game).label == "Refuse Kel a fighter"
    game.play(write_order(step_of(game).order))
    assert step_of(game)[::2] == ("On to the purchases", None)


def test_the_fighter_commander_has_time_to_answer_while_others_can_roll():
    game = campaigns.smuggling("send Kel to Naboo with 1 red", "send Juno to Varn", "run Kel = F")
    campaigns.played(game, "despair Kel = wounded", "adjust fighter-commander to Bo: x", "ask Kel")
    assert step_of(game).label == "Roll Juno's run"
    game.play("run Juno = S")
    assert step_of(game).question.startswith("Bo has not answered, and “wounded” would stand.")


def test_the_buying_is_finished_first_only_if_a_rich_player_could_then_buy():
    assert step_of(campaigns.buying()).label == "Finish the buying"
    assert step_of(campaigns.buying("donate 1 from Bo")).label == "On to the chief of staff"
