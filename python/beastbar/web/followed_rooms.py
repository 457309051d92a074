"""The room of a game that is followed."""

import itertools
from collections.abc import Sequence

from beastbar.bar.notation.narration import choice_in_words
from beastbar.bar.notation.recordings import Recording, of_followed
from beastbar.common.errors import quote
from beastbar.hosting import bar_scenes, coach_scenes
from beastbar.hosting.following import Follower, no_longer_legal
from beastbar.hosting.keepers import Keeper
from beastbar.hosting.records import Record
from beastbar.hosting.registers import Holder
from beastbar.web.messages import Action, AtTable, FollowedState
from beastbar.web.rooms import Room


class FollowedRoom(Room):
    def __init__(self, follower: Follower, keeper: Keeper) -> None:
        super().__init__(keeper)
        self.follower = follower
        self._steps = bar_scenes.all_steps(follower.view, follower.colours)

    @property
    def record(self) -> Record:
        return self.follower.record

    @property
    def steps(self) -> Sequence[bar_scenes.Step]:
        return self._steps

    def _moves_in_words(self) -> list[str]:
        lines, colours = [], self.follower.colours
        for before, after in itertools.pairwise(self.follower.game.views):
            move = after.history[-1]
            drawn = [f"drew the {species}" for species in set(after.hand) - set(before.hand)]
            parts = [
                f"{colours[before.to_move]} {move.species}",
                choice_in_words(move, before.queue, colours),
            ]
            lines.append(", ".join(filter(None, [*parts, *drawn])))
        return lines

    def state(self, holder: Holder, asked: AtTable) -> FollowedState:
        (common, steps), first = self._news(asked), self.follower.game.views[0]
        return FollowedState(
            **vars(common),
            kind="follow",
            steps=steps,
            position=coach_scenes.position_of(self.follower.view, self.follower.colours),
            moves=self._moves_in_words(),
            animals=bar_scenes.entries_of(first.rules),
            first_hand=list(map(str, first.hand)),
            aside=list(map(str, first.set_aside)),
            may_redo=self.follower.redone is not None,
        )

    def file(self, holder: Holder, asked: AtTable) -> str:
        return self.record.as_played()

    def recording(self, holder: Holder, asked: AtTable) -> Recording:
        return of_followed(self.follower.game)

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
                lost = follower.correct_hand(action.cards, action.aside)
            case other:
                raise ValueError(f"{quote(other)} cannot be done here")
        if action.action not in ("play", "redo"):
            self._begin_new_line()
        self._steps = bar_scenes.all_steps(follower.view, follower.colours)
        return no_longer_legal(lost)
