# The rules of ending.pxd, for Python.

assert all([WHOLE_WIN % sharing == 0 for sharing in range(1, MAX_PLAYERS + 1)])

TWELFTHS_OF_A_WIN = WHOLE_WIN
# Each seat's share of the win is listed for each set of winners.
WIN_SHARES = tuple([
    tuple([twelfths(winners, seat) / <double>WHOLE_WIN if winners else 0.0 for seat in range(MAX_PLAYERS)])
    for winners in range(1 << MAX_PLAYERS)
])


def is_over_after(given, int cards_played, int waiting):
    """Whether a game under an `arguments.Setup` is over, with so many cards played and so many waiting."""
    cdef Setup setup = read_rules(given)
    return has_ended(&setup, all_turns(&setup) - cards_played, waiting)
