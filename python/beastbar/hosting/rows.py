"""What a list of games says of each. All of it is public."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from beastbar.arena.game.saves import Session
from beastbar.arena.game.table import table_of
from beastbar.bar.game import saves
from beastbar.bar.game.state import View, replay
from beastbar.bar.notation.followed_games import FollowedGame
from beastbar.hosting import arena, bar
from beastbar.hosting.bar_scenes import rules_in_words
from beastbar.hosting.hosts import PERSON, players_in
from beastbar.hosting.levels import BAR_LEVELS, title_of
from beastbar.hosting.records import Record
from beastbar.model.bar.animals import Animal

_MOST_SCORES = 4


@dataclass(frozen=True)
class Standing:
    """Who plays under which rules, how far they have come, and the score or the winner, all in words."""

    players: Sequence[str]
    rules: str
    progress: str
    score: str
    is_over: bool


def _standing(
    players: Sequence[str], rules: str, progress: str, scores: Sequence[int], winners: Sequence[int]
) -> Standing:
    score = " to ".join(map(str, scores)) if len(scores) <= _MOST_SCORES else f"the richest has {max(scores)}"
    if winners:
        best_first = " to ".join(map(str, sorted(scores, reverse=True)[:_MOST_SCORES]))
        names = " and ".join(players[seat] for seat in winners)
        score = f"{names} {'won' if len(winners) == 1 else 'shared the win'}, {best_first}"
    return Standing(players, rules, progress, score, bool(winners))


def _of_bar(players: Sequence[str], view: View) -> Standing:
    moves, winners = len(view.history), view.sample(0).winners
    return _standing(
        players, rules_in_words(view.rules), f"move {moves + (not view.is_over)}", view.scores, winners
    )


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
        roles, colours = bar.seats_in(record), saves.colours_in(record.game, game.players)
        titles = []
        for player, role, colour in zip(players_in(record, roles), roles, colours, strict=True):
            title = player if role == PERSON else title_of(player, BAR_LEVELS)
            titles.append(colour if player == PERSON else f"{title} ({colour})")
        return _of_bar(titles, game.view(0))
    session = Session.of(record.game)
    table, players = table_of(session), arena.names_of(players_in(record, session.seats), session.seats)
    progress = f"hand {table.hands_played + (not table.is_over)}"
    return _standing(players, str(session.rules), progress, table.purses, table.winners)
