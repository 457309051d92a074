"""The rules of ending.pxd, for Python."""

from beastcore.bar.rules.constants cimport MAX_PLAYERS
from beastcore.bar.rules.setup cimport Setup, all_turns, read_rules

assert all([WHOLE_WIN % sharing == 0 for sharing in range(1, MAX_PLAYERS + 1)])

TWELFTHS_OF_A_WIN = WHOLE_WIN
# By set of winners and seat.
WIN_SHARES = tuple([
    tuple([twelfths(winners, seat) / <double>WHOLE_WIN if winners else 0.0 for seat in range(MAX_PLAYERS)])
    for winners in range(1 << MAX_PLAYERS)
])


def is_over_after(given, int cards_played, int waiting):
    """For an `arguments.Setup`, and the numbers of cards played and still in the queue."""
    cdef Setup setup = read_rules(given)
    return has_ended(&setup, all_turns(&setup) - cards_played, waiting)
