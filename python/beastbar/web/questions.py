"""What a page may ask the coach. All use one seed, so a hint, the tutor and a review agree."""

from collections.abc import Sequence

from beastbar.bar.coach.advice import advise
from beastbar.bar.coach.reviews import judged, review_of
from beastbar.bar.game.state import View
from beastbar.bar.notation.recordings import Recording
from beastbar.common.plain import plain
from beastbar.display.waiting import Watcher
from beastbar.hosting import coach_scenes
from beastbar.model.bar.moves import Move
from beastbar.web.tables import Question

_SEED = 0


def counsel(view: View, names: Sequence[str], effort: int = 1) -> Question:
    def work(watcher: Watcher) -> object:
        ranking = advise(view, seed=_SEED, effort=effort) if view.legal_moves() else []
        return plain(coach_scenes.counsel_of(view, ranking, names))

    return Question(("counsel", view, *names, effort), work)


def judgement(view: View, move: Move, names: Sequence[str]) -> Question:
    def work(watcher: Watcher) -> object:
        return plain(coach_scenes.judged_of(judged(view, move, advise(view, seed=_SEED), names), names))

    return Question(("judgement", view, move, *names), work)


def report(recording: Recording) -> Question:
    def work(watcher: Watcher) -> object:
        review = review_of(recording, _SEED, progress=lambda done, moves: watcher("Reviewing", done / moves))
        return plain(coach_scenes.report_of(review, recording.last, recording.names))

    views = (tuple(own) for own in recording.views.values())
    return Question(("report", *views, *recording.names), work)
