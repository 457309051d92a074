from beastcore.bar.arguments import Deck

def look_up(
    queue_size: int, admit: int, queue: int, seat: int, deck: Deck | None = None
) -> dict[int, tuple[int, int]]: ...
