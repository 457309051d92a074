"""The moves of a game, judged on what each player could know."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from beastbar._version import __version__
from beastbar.bar.coach.advice import advise
from beastbar.bar.coach.hands import likely_cards
from beastbar.bar.coach.lines import line_in_words
from beastbar.bar.coach.luck import luck_at
from beastbar.bar.coach.rankings import Advice, mix_of, verdict
from beastbar.bar.game import encoding
from beastbar.bar.game.state import Game, View, final_shares
from beastbar.bar.notation import recordings
from beastbar.bar.notation.recordings import Recording
from beastbar.bar.pictures.boards import seat_names
from beastbar.bar.pictures.cards import SEAT_COLOURS
from beastbar.bar.policies.built_in import MAX_EFFORT, expert
from beastbar.common import checks
from beastbar.common.checks import Seed
from beastbar.common.errors import quote
from beastbar.common.plain import plain
from beastbar.display.grids import Grid
from beastbar.display.panels import Curves, Panel
from beastbar.display.plotted import Plotted
from beastbar.model.bar.animals import Animal
from beastbar.model.bar.moves import Move
from beastbar.model.bar.rules import Rules
from beastbar.model.bar.vocabulary import COLOURS
from beastbar.runs.cores import on_threads
from beastbar.stats.estimates import Estimate
from beastbar.storage.files import PathLike

_SMALLEST_MISTAKE = 0.05  # A smaller loss may be only a quirk of the players that judge it.


@dataclass(frozen=True, kw_only=True)
class ReviewedMove:
    """One move of a `Review`. ``str()`` gives its chances and, for a mistake, the lines that show why.

    Attributes
    ----------
    number : int
        Its place in the game, from 1.
    seat : int
        Who made it.
    move, best : Move
        What was played, and what `advise` ranks first.
    win_share : Estimate
        That of the move played.
    lost : float
        How much higher that of the best move is.
    is_mistake : bool
        Whether it lost at least 0.05, and the two intervals do not overlap.
    view : View
        What the seat knew.
    advice : list of Advice
        For every legal move, best first.
    """

    number: int
    seat: int
    move: Move
    best: Move
    win_share: Estimate
    lost: float
    is_mistake: bool
    view: View = field(repr=False)
    advice: list[Advice] = field(repr=False)
    _names: Sequence[str] = field(repr=False, compare=False)

    def _plain(self) -> dict[str, Any]:
        simple = ("number", "seat", "move", "best", "win_share", "lost", "is_mistake")
        played = played_advice(self)
        return {name: plain(getattr(self, name)) for name in simple} | {
            "win": played.win,
            "draw": played.draw,
            "line": plain(played.line),
            "best_line": plain(self.advice[0].line),
            "code": self.view.code,
            "why": reasons(self),
        }

    def __str__(self) -> str:
        return "\n    ".join([headline(self), *reasons(self)])


def played_advice(move: ReviewedMove) -> Advice:
    return next(option for option in move.advice if option.move == move.move)


def headline(move: ReviewedMove) -> str:
    return f"{move.number}. {move._names[move.seat]} plays {move.move} ({verdict(played_advice(move))})"


def reasons(move: ReviewedMove) -> list[str]:
    """Explain a mistake with the line that punishes it and that of the better move."""
    lines = [f"Perfect play mixes here: {mix}"] if (mix := mix_of(move.advice)) else []
    if not move.is_mistake:
        return lines
    best, likely = move.advice[0], likely_cards(move.view)
    lines.append(f"? A mistake that lost {move.lost:.0%}; better was {best.move} ({verdict(best)})")
    for option in (played_advice(move), best):
        lines.append(f"Likely after {option.move}:")
        lines += [f"    {words}" for words in line_in_words(move.view, option, move._names, likely)]
    return lines


def judged(view: View, move: Move, ranking: list[Advice], names: Sequence[str]) -> ReviewedMove:
    best, played = ranking[0].win_share, next(option.win_share for option in ranking if option.move == move)
    return ReviewedMove(
        number=len(view.history) + 1,
        seat=view.seat,
        move=move,
        best=ranking[0].move,
        win_share=played,
        lost=best.mean - played.mean,
        is_mistake=best.mean - played.mean >= _SMALLEST_MISTAKE and best.low > played.high,
        view=view,
        advice=ranking,
        _names=names,
    )


@dataclass(frozen=True, kw_only=True, repr=False)
class Review(Plotted):
    """What `review` found. It prints as tables, and `plot` draws the winning chance with the mistakes marked.

    Attributes
    ----------
    moves : tuple of ReviewedMove
        Those of the seats whose cards are known, in their order.
    lost : dict
        For each such seat, what its moves lost, in shares of the win.
    luck : dict
        For each such seat, summed over its first hand and its draws: its share with the cards that it got,
        less the mean over those that it might have got. It is 0 on average.
    players : int
        The number of seats.
    rules : Rules
        Those of the game.
    seed, effort : int
        The seed and the effort of the review.
    version : str
        The version of beastbar.
    """

    moves: tuple[ReviewedMove, ...]
    lost: Mapping[int, float]
    luck: Mapping[int, float]
    players: int
    rules: Rules
    seed: int
    effort: int
    version: str = __version__
    _recording: Recording = field(compare=False)

    def _heading(self) -> str:
        return (
            f"A review of {len(self.moves)} moves, {self.rules}, seed {self.seed}. "
            "Losses and luck are in shares of the win."
        )

    def _grids(self) -> dict[str, Grid]:
        names, mistakes = self._recording.names, [move for move in self.moves if move.is_mistake]
        seats = [
            (names[seat], sum(move.seat == seat for move in mistakes), self.lost[seat], self.luck[seat])
            for seat in self.lost
        ]
        columns = {"number": "", "seat": "", "move": "", "best": "", "lost": "%"}

        def row(move: ReviewedMove) -> tuple[object, ...]:
            return move.number, names[move.seat], move.move, move.best, move.lost

        answers = [(*row(move), " ".join(map(str, played_advice(move).line[:1]))) for move in mistakes]
        every = [(*row(move), move.win_share, move.is_mistake) for move in self.moves]
        return {
            "moves": Grid("Moves", columns | {"win_share": "%", "is_mistake": ""}, every, shown=False),
            "seats": Grid("Skill and luck", {"seat": "", "mistakes": "", "lost": "%", "luck": "%"}, seats),
            "mistakes": Grid("Mistakes", columns | {"likely_answer": ""}, answers, shown=bool(mistakes)),
        }

    def _panels(self) -> list[Panel]:
        series = {self._recording.names[seat]: curve for seat, curve in curves_of(self).items()}
        marks = [(move.number, move.win_share.mean) for move in self.moves if move.is_mistake]
        title = "The chance that each seat could see"
        colours, even = dict(zip(COLOURS, SEAT_COLOURS, strict=True)), 1 / self.players
        return [Curves(title, series, "move", "win share", even, marks={"mistake": marks}, colours=colours)]


def curves_of(review: Review) -> dict[int, dict[int, Estimate]]:
    """Each seat's share of the win, by the number of each of its moves. The result follows the last."""
    last = review._recording.last
    curves = {
        seat: {move.number: move.win_share for move in review.moves if move.seat == seat}
        for seat in review.lost
    }
    for seat, curve in curves.items() if last.is_over else ():
        share = final_shares(last.sample(0))[seat]
        curve[len(last.history) + 1] = Estimate(share, share, share)
    return curves


def review_of(
    recording: Recording,
    seed: int,
    effort: int = 1,
    threads: int | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Review:
    last = recording.last
    views = [view for view in map(recording.after, range(len(last.history))) if view.seat == view.to_move]

    def judge(view: View) -> tuple[ReviewedMove, float]:
        made = len(view.history)
        earlier = recording.views[view.seat][made - view.players] if made >= view.players else None
        ranking = advise(view, seed=seed, effort=effort)
        return judged(view, last.history[made], ranking, recording.names), luck_at(view, earlier, seed)

    expert(encoding.setup(last.rules, last.players))  # any network is trained once, in this thread
    found = on_threads(judge, views, threads, progress)
    return Review(
        moves=tuple(move for move, _ in found),
        lost={
            seat: sum((move.lost for move, _ in found if move.seat == seat), 0.0) for seat in recording.views
        },
        luck={
            seat: sum((luck for move, luck in found if move.seat == seat), 0.0) for seat in recording.views
        },
        players=last.players,
        rules=last.rules,
        seed=seed,
        effort=effort,
        _recording=recording,
    )


def review(
    game: Game | PathLike,
    *,
    seed: Seed = None,
    effort: int = 1,
    animals: Iterable[Animal] = (),
    threads: int | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Review:
    """Judge each move of a game by `advise`, on what its player could know, and tell luck from skill.

    Parameters
    ----------
    game : Game or path
        A game, finished or not; or the file of a saved game or a followed one.
    seed : int or numpy.random.Generator, optional
        Fixes the sampling of the hidden cards.
    effort : int
        As in `advise`.
    animals : iterable of Animal, optional
        Any own animals that the file names.
    threads : int, optional
        By default, every core. The result does not depend on it.
    progress : callable, optional
        It is called with the number of moves judged so far, and of all.

    Returns
    -------
    Review

    Raises
    ------
    ValueError
        If an argument is bad, or the file is not a game.

    Examples
    --------
    >>> import beastbar as bb
    >>> game = bb.Game(seed=7)
    >>> turn = game.play(game.legal_moves()[0])
    >>> first = bb.review(game, seed=7).moves[0]
    >>> first.move == turn.move, first.lost >= 0
    (True, True)
    """
    if isinstance(game, View):
        raise ValueError("a view lacks the seat's earlier hands; review a Game, or the file of a game")
    if not (progress is None or callable(progress)):
        raise ValueError(f"progress must be a callable (done, total), not {quote(progress)}")
    seed, effort = checks.seed(seed), checks.count("effort", effort, MAX_EFFORT)
    threads = None if threads is None else checks.count("threads", threads, 1024)
    recording = (
        recordings.of_game(game, seat_names(game.players))
        if isinstance(game, Game)
        else recordings.load(game, animals)
    )
    return review_of(recording, seed, effort, threads, progress)
