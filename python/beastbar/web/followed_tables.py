"""The table of a game that is followed."""

from collections.abc import Sequence
from typing import Any

from beastbar.bar.notation.recordings import of_followed
from beastbar.common.errors import quote
from beastbar.hosting import bar_scenes, coach_scenes
from beastbar.hosting.folders import Entry, Folder
from beastbar.hosting.following import Follower
from beastbar.web import questions
from beastbar.web.forms import Form, field
from beastbar.web.tables import Question, Table, Viewer


class FollowedTable(Table):
    def __init__(self, folder: Folder, entry: Entry, follower: Follower) -> None:
        super().__init__(folder, entry, follower)
        self._follower = follower
        self._steps = bar_scenes.story_of(follower.view, follower.colours)

    def steps(self) -> Sequence[Any]:
        return self._steps

    def _shown(self, viewer: Viewer) -> dict[str, object]:
        view = self._follower.view
        return {
            "position": coach_scenes.position_of(view, self._follower.colours),
            "may_undo": bool(view.history),
            "may_redo": self._follower.can_redo,
        }

    def _act(self, viewer: Viewer, action: str, form: Form) -> None:
        if action == "play":
            self._follower.play(field(form, "move", str), form.get("draws"))
        elif action == "undo":
            self._follower.undo()
        elif action == "redo":
            self._follower.redo()
        else:
            raise ValueError(f"{quote(action)} cannot be done here")
        self._steps = bar_scenes.story_of(self._follower.view, self._follower.colours)

    def question(self, viewer: Viewer, topic: str) -> Question:
        if topic != "review":
            return super().question(viewer, topic)
        return questions.report(of_followed(self._follower.game))
