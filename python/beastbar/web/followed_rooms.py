"""The room of a game that is followed."""

import itertools
from collections.abc import Sequence

from beastbar.bar.notation.recordings import of_followed
from beastbar.common.errors import quote
from beastbar.hosting import bar_scenes
from beastbar.hosting.coach_scenes import GameReport, Played, played
from beastbar.hosting.following import Follower, no_longer_legal
from beastbar.hosting.keepers import Keeper
from beastbar.hosting.records import Record
from beastbar.hosting.registers import Holder
from beastbar.web import forms, questions
from beastbar.web.messages import Action, AtTable, FollowedState
from beastbar.web.rooms import Room


class FollowedRoom(Room):
    def __init__(self, follower: Follower, keeper: Keeper) -> None:
        super().__init__(keeper)
        self.follower = follower
        self._steps = self._moves()

    @property
    def record(self) -> Record:
        return self.follower.record

    @property
    def steps(self) -> Sequence[Played]:
        return self._steps

    def _moves(self) -> list[Played]:
        views = itertools.pairwise(self.follower.game.views)
        return [played(before, after, self.follower.colours) for before, after in views]

    def state(self, holder: Holder, asked: AtTable) -> FollowedState:
        (common, steps), first = self._news(asked), self.follower.game.views[0]
        return FollowedState(
            **vars(common),
            kind="follow",
            steps=steps,
            first=first.code,
            names=self.follower.colours,
            seat=first.seat,
            animals=bar_scenes.entries_of(first.rules),
            first_hand=list(map(str, first.hand)),
            aside=list(map(str, first.set_aside)),
            may_redo=self.follower.redone is not None,
        )

    def file(self, holder: Holder, asked: AtTable) -> str:
        return self.record.as_played()

    def review(self, holder: Holder, asked: AtTable) -> questions.Question[GameReport]:
        recording, seat = of_followed(self.follower.game), self.follower.view.seat
        titles = ["you" if each == seat else name for each, name in enumerate(recording.names)]
        return questions.report(recording, titles, seat)

    async def _act(self, holder: Holder, action: Action) -> str:
        follower, lost = self.follower, 0
        match action.action:
            case "play":
                follower.play(action.move, action.draws)
            case "redo":
                follower.redo()
            case "undo":
                follower.undo()
            case "correct":
                lost = follower.correct(action.number, action.move, action.draws)
            case "correct hand":
                forms.check_own_cards(action.cards, action.aside, follower.view.rules, is_first=True)
                lost = follower.correct_hand(action.cards, action.aside)
            case other:
                raise ValueError(f"{quote(other)} cannot be done here")
        if action.action not in ("play", "redo"):
            self._begin_new_line()
        self._steps = self._moves()
        return no_longer_legal(lost)
