"""The words that have a meaning in formulas or at the table, and so cannot name an own animal."""

from beastbar.formulas.names import OF_NUMBERS, OF_ZONES, Varies

LAST_MOVE = ("last_card", "last_acts_as", "last_choice")
VALUES = {
    **dict.fromkeys(("players", "turn", "own_turn", "random", *LAST_MOVE), Varies.NEVER),
    **dict.fromkeys(("cards_left", "score", "lead", "tie_break"), Varies.WITH_THE_MOMENT),
    **dict.fromkeys(("card", "acts_as", "choice", "door", "place", "learned", "noise"), Varies.WITH_THE_MOVE),
}
QUESTION_VALUES = {"seat": Varies.NEVER, "won": Varies.NEVER, "reaches_bar": Varies.WITH_THE_MOVE}
FUNCTIONS = {
    **dict.fromkeys(("at", "side", "place_of", "count"), Varies.WITH_THE_MOMENT),
    "points": Varies.NEVER,
}
ZONES = {
    **dict.fromkeys(("hand", "pile", "unplayed", "queue", "bar", "drain"), Varies.WITH_THE_MOMENT),
    **dict.fromkeys(("admitted", "drained"), Varies.WITH_THE_MOVE),
}
MOMENTS = ("after", "final")
# Any of these policies may be a strategy's last line.
POLICIES = frozenset({"random", "greedy", "learned", "strong", "search", "ismcts", "expert", "master"})

COLOURS = ("red", "yellow", "green", "blue")
NOTHING = ("none", "empty", "nothing")
DRAW_WORDS = ("drew", "draw", "draws", "drawn")
QUIT_WORDS = ("quit", "exit")
_COMMANDS = ("undo", "redo", "show", "help", "review")

_IN_FORMULAS = {*OF_NUMBERS, *OF_ZONES, *VALUES, *QUESTION_VALUES, *FUNCTIONS, *ZONES, *MOMENTS, *POLICIES}
RESERVED = frozenset({*_IN_FORMULAS, *COLOURS, *NOTHING, *DRAW_WORDS, *QUIT_WORDS, *_COMMANDS})
