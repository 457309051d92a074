"""How much better a seat's cards were than those that it might have got."""

import itertools
from statistics import fmean

from beastbar.bar.game import encoding
from beastbar.bar.game.knowledge import cards_played, pile_of
from beastbar.bar.game.state import View, packed_to_move
from beastbar.bar.policies.built_in import expert
from beastcore.bar.arguments import PackedView
from beastcore.bar.players.compiled import at_a_glance, searched

_WORLDS = 60


def _searched(packed: PackedView, seed: int) -> float:
    return max(searched(expert(packed.setup), packed, seed, _WORLDS).values())


def luck_at(view: View, earlier: View | None, seed: int) -> float:
    """The luck of the cards that are new on a seat's turn. `earlier` is its view a turn before, if any.

    The others have moved without seeing those cards, so every other draw is as likely and the mean is 0.
    """
    if earlier is None and cards_played(view) >= view.players:
        return 0.0  # the game began at a typed position, whose hand was not dealt
    kept = set(view.hand) & set(earlier.hand if earlier else ())
    unseen = sorted({*view.hand, *pile_of(view)} - kept)
    hands = [
        encoding.pack_species([*kept, *new])
        for new in itertools.combinations(unseen, len(view.hand) - len(kept))
    ]
    if len(hands) == 1:
        return 0.0
    packed = packed_to_move(view)
    views = {hand: packed._replace(hand=hand) for hand in hands}
    # There are hundreds of first hands, and so early a search adds little to the network's rating. Among more
    # than two players the search is too hopeful, and would make luck look larger than it is.
    is_searched = earlier is not None and view.players == 2
    shares = {
        hand: _searched(each, seed) if is_searched else at_a_glance(expert(packed.setup), each)
        for hand, each in views.items()
    }
    return shares[packed.hand] - fmean(shares.values())
