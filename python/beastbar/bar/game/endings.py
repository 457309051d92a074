"""From how many unplayed cards the ending of a game is solved."""

from beastcore.bar.arguments import Setup
from beastcore.bar.solvers.compiled import open_from

# These are by the number of players. Each card more doubles the time of a duel's ending, and trebles that of
# a larger table's.
_USUAL = {2: 9, 3: 8, 4: 8}
DEEPEST = {2: 12, 3: 10, 4: 10}


def solved_from(setup: Setup, wanted: int | None = None) -> int:
    """The most cards from which `strong` solves: the number wanted, or fewer if cards are still hidden then.

    Raises ValueError if the number is too high for so many players.
    """
    if wanted is not None and wanted > DEEPEST[setup.players]:
        raise ValueError(
            f"among {setup.players} players, ending must be from 0 to {DEEPEST[setup.players]}, not {wanted}"
        )
    return min(_USUAL[setup.players] if wanted is None else wanted, open_from(setup))
