"""What a page may ask the coach. All use one seed, so a hint, the tutor and a review agree."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from beastbar import arena
from beastbar.bar.coach.advice import advise
from beastbar.bar.coach.reviews import judged, review_of
from beastbar.bar.game.state import View
from beastbar.bar.notation.recordings import Recording
from beastbar.display.waiting import Watcher
from beastbar.hosting import arena_coaching, coach_scenes
from beastbar.hosting.coach_scenes import AdviceScene, GameReport, Judged
from beastbar.model.bar.moves import Move

_SEED = 0
T = TypeVar("T")


@dataclass(frozen=True)
class Question(Generic[T]):
    """Equal keys give equal answers. The work needs the network for the game of any `view`."""

    key: Hashable
    view: View | None
    work: Callable[[Watcher], T]


def counsel(view: View, names: Sequence[str], effort: int = 1) -> Question[AdviceScene]:
    def work(watcher: Watcher) -> AdviceScene:
        ranking = advise(view, seed=_SEED, effort=effort) if view.legal_moves() else []
        return coach_scenes.counsel_of(view, ranking, names)

    return Question(("counsel", view, *names, effort), view, work)


def judgement(view: View, move: Move, names: Sequence[str]) -> Question[Judged]:
    def work(watcher: Watcher) -> Judged:
        return coach_scenes.judged_of(judged(view, move, advise(view, seed=_SEED), names), names)

    return Question(("judgement", view, move, *names), view, work)


def report(recording: Recording, titles: Sequence[str], own_seat: int | None) -> Question[GameReport]:
    def work(watcher: Watcher) -> GameReport:
        review = review_of(recording, _SEED, progress=lambda done, moves: watcher("Reviewing", done / moves))
        return coach_scenes.report_of(review, recording, titles, own_seat)

    views = (tuple(own) for own in recording.views.values())
    return Question(("report", *views, *recording.names, *titles, own_seat), recording.last, work)


def arena_hint(view: arena.View) -> Question[arena_coaching.Hint]:
    return Question(("hint", view), None, lambda watcher: arena_coaching.hint(view))


def session_report(
    table: arena.Table, names: Sequence[str], people: Sequence[int]
) -> Question[arena_coaching.Report]:
    def work(watcher: Watcher) -> arena_coaching.Report:
        review = arena.review(
            table, seed=_SEED, progress=lambda done, moves: watcher("Reviewing", done / moves)
        )
        return arena_coaching.report_of(review, names, people)

    return Question(("report", table.history, table.chart, table.rules, *names), None, work)
