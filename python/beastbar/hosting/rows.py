"""What a list of games says of each. All of it is public."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from beastbar.arena.game.saves import Session
from beastbar.arena.game.table import table_of
from beastbar.bar.game import saves
from beastbar.bar.game.state import View, replay
from beastbar.bar.notation.followed_games import FollowedGame
from beastbar.hosting import arena, bar
from beastbar.hosting.hosts import players_in
from beastbar.hosting.records import Record
from beastbar.model.bar.animals import Animal


@dataclass(frozen=True)
class Standing:
    """Who plays under which rules, how far they have come, and the score or the winner, all in words."""

    players: Sequence[str]
    rules: str
    progress: str
    score: str
    is_over: bool


def _standing(
    players: Sequence[str], rules: object, progress: str, scores: Sequence[int], winners: Sequence[int]
) -> Standing:
    score = " to ".join(map(str, scores))
    if winners:
        names = " and ".join(players[seat] for seat in winners)
        score = f"{names} {'won' if len(winners) == 1 else 'shared the win'}, {score}"
    return Standing(players, str(rules), progress, score, bool(winners))


def _of_bar(players: Sequence[str], view: View) -> Standing:
    moves, winners = len(view.history), view.sample(0).winners
    return _standing(players, view.rules, f"move {moves + (not view.is_over)}", view.scores, winners)


def standing_of(record: Record, animals: Iterable[Animal]) -> Standing:
    """Raises ValueError, KeyError or TypeError if the record's game cannot be played."""
    if record.kind == "follow":
        followed = FollowedGame.of(record.game, animals)
        view = followed.views[-1]
        return _of_bar(
            [f"{name} (you)" if seat == view.seat else name for seat, name in enumerate(followed.colours)],
            view,
        )
    if record.kind == "bar":
        game = replay(saves.saved_game(record.game, animals))
        company = zip(
            players_in(record, bar.seats_in(record)), saves.colours_in(record.game, game.players), strict=True
        )
        return _of_bar([f"{player} ({colour})" for player, colour in company], game.view(0))
    session = Session.of(record.game)
    table, players = table_of(session), arena.names_of(players_in(record, session.seats))
    progress = f"hand {table.hands_played + (not table.is_over)}"
    return _standing(players, session.rules, progress, table.purses, table.winners)
