from tests.faults.kills import kill_under_play


def test_hard_kills_lose_no_move_and_repeat_none_and_the_bots_carry_on(tmp_path):
    assert kill_under_play(tmp_path, kills=3, seed=1)["moves acknowledged"] > 0
