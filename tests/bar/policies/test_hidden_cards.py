"""Players are shown what their seat may know, and nothing else.

A view has no room for a hidden card. The probe's move depends on every card that it is shown. So if it plays
in a block or a batch as it does on a view, nothing has leaked.
"""

import pytest

import beastbar as bb
from beastbar.bar.policies import built_in
from beastcore.bar.players.compiled import Probe
from support import RULES

pytestmark = [
    pytest.mark.parametrize("players", [2, 3, 4]),
    pytest.mark.parametrize("rules", [*RULES[:3], RULES[-1]], ids=str),
]


@pytest.fixture(params=["probe", "learned"])
def player(request, monkeypatch):
    monkeypatch.setitem(built_in.BUILT_IN, "probe", built_in.Builder({}, lambda setup: Probe()))
    return bb.policy(request.param)


def test_a_seat_in_a_block_sees_what_a_view_shows(player, players, rules):
    result = bb.simulate([player] * players, games=12, seed=1, rules=rules)
    for game in map(result.game, range(12)):
        while game.history:
            move = game.undo()
            assert player.choose(game.view(game.to_move)) == move


def test_a_seat_in_a_batch_sees_what_a_view_shows(player, players, rules):
    batch = bb.Batch(5, players=players, seed=1, rules=rules)
    for _ in range(60):
        actions = batch.choose(player)
        assert actions.tolist() == [player.choose(batch.view(index)).index for index in range(len(batch))]
        batch.step(actions)
