"""The moves of a game, judged on what each player could know."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from beastbar.bar.coach.advice import Advice, advise, mix_of
from beastbar.bar.game.state import Game, View
from beastbar.model.bar.events import Turn

_SMALLEST_MISTAKE = 0.05  # of a win; the evaluation cannot be trusted with less


@dataclass(frozen=True)
class Step:
    """One move. `played` and `best` are None unless it was reviewed."""

    number: int
    view: View
    turn: Turn
    played: Advice | None = None
    best: Advice | None = None
    mix: str = ""

    @property
    def lost(self) -> float:
        """The chance of winning that a mistake cost; 0 for a sound move or a doubtful case."""
        if not (self.played and self.best and self.best.win_share.low > self.played.win_share.high):
            return 0.0
        lost = self.best.win_share.mean - self.played.win_share.mean
        return lost if lost >= _SMALLEST_MISTAKE else 0.0

    def lines(self, names: Sequence[str]) -> list[str]:
        chance = f" ({self.played.win_share.mean:.0%} to win)" if self.played else ""
        lines = [f"{self.number}. {names[self.turn.seat]} plays {self.turn.move}{chance}"]
        lines += [f"    {event.describe(names)}" for event in self.turn.events[1:]]
        if self.lost and self.best:
            better = f"{self.best.move} ({self.best.win_share.mean:.0%} to win)"
            lines.append(f"    ? A mistake that lost {self.lost:.0%}; better was {better}")
        if self.mix:
            lines.append(f"    Perfect play mixes here: {self.mix}")
        return lines


def steps(game: Game, review_seed: int | None = None) -> Iterator[Step]:
    """With a seed, each move is reviewed."""
    moves, game = game.history, game.copy()
    for _ in moves:
        game.undo()
    for number, move in enumerate(moves, start=1):
        view = game.view(game.to_move)
        ranking = [] if review_seed is None else advise(view, seed=review_seed)
        played = next((option for option in ranking if option.move == move), None)
        yield Step(number, view, game.play(move), played, ranking[0] if ranking else None, mix_of(ranking))
