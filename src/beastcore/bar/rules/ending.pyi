from beastcore.bar.arguments import Setup

TWELFTHS_OF_A_WIN: int
WIN_SHARES: tuple[tuple[float, ...], ...]

def is_over_after(given: Setup, cards_played: int, waiting: int) -> bool: ...
