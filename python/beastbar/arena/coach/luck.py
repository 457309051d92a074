"""How much the cards and the die gave each seat in a hand.

Each piece of luck is what a hand is worth just after a chance event, less what it was worth just before.
So its mean is 0 however the seats play. The worth is that of `strong` playing on in every seat.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from beastbar.arena.game import encoding
from beastbar.arena.learning.strong import strong_for
from beastbar.model.arena.fights.chart import Chart
from beastbar.model.arena.moves import Event, Move
from beastbar.model.arena.rules import Rules
from beastcore.arena.compiled import expected_purses
from beastcore.support.halt import Halt

_GAMES = 2000


def luck_in(
    events: Sequence[Event], chart: Chart, rules: Rules, purses: tuple[int, ...], seed: int
) -> NDArray[np.float64]:
    """Each seat's luck in chips. The events are those of one hand whose cards are dealt, from its deal on."""
    whole = encoding.hand_of(events, chart, rules, purses)
    players = (strong_for(chart, rules, len(purses)),) * len(purses)

    def worth(moves: int, deals_anew: bool = False) -> NDArray[np.float64]:
        so_far = whole._replace(moves=whole.moves[:moves])
        return np.array(expected_purses(so_far, players, deals_anew, seed, _GAMES, Halt()))

    swaps = [made for made, move in enumerate(whole.moves, start=1) if move == encoding.pair_of(Move("swap"))]
    drawn = sum(event.kind == "card" for event in events) - sum(map(bool, purses))
    luck = np.sum([worth(made) - worth(made, deals_anew=True) for made in (0, *swaps[:drawn])], axis=0)
    if events[-1].kind == "win" and events[-2].kind == "fight":
        luck += encoding.purses_after(events, purses) - worth(len(whole.moves))
    return np.asarray(luck)
