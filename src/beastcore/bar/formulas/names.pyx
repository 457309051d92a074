"""Numbers the words of a program's readings, and finds what they need."""

from beastcore.bar.kernel.blocks.positions cimport NEEDS_LAST_MOVE, NEEDS_SETS, NEEDS_TIE_BREAK, NEEDS_WORTH
from beastcore.bar.kernel.weighing.state cimport (
    NEEDS_ENDING, NEEDS_FATE, NEEDS_NETWORK, NEEDS_OUTCOME, NEEDS_QUEUE,
)
from beastcore.bar.rules.constants cimport MAX_WAITING
from beastcore.formulas.compiled cimport Compiled

NUMBERS = {
    "players": NAME_PLAYERS, "turn": NAME_TURN, "own_turn": NAME_OWN_TURN, "cards_left": NAME_CARDS_LEFT,
    "score": NAME_SCORE, "lead": NAME_LEAD, "at": NAME_AT, "side": NAME_SIDE, "points": NAME_POINTS,
    "in": NAME_IN, "len": NAME_LEN, "total": NAME_TOTAL, "card": NAME_CARD, "acts_as": NAME_ACTS_AS,
    "choice": NAME_CHOICE, "door": NAME_DOOR, "place": NAME_PLACE, "learned": NAME_LEARNED,
    "random": NAME_RANDOM, "noise": NAME_NOISE, "best": NAME_BEST, "tie_break": NAME_TIE_BREAK,
    "last_card": NAME_LAST_CARD, "last_acts_as": NAME_LAST_ACTS_AS, "last_choice": NAME_LAST_CHOICE,
    "place_of": NAME_PLACE_OF, "count": NAME_COUNT, "strongest": NAME_STRONGEST, "weakest": NAME_WEAKEST,
    "seat": NAME_SEAT, "won": NAME_WON, "reaches_bar": NAME_REACHES_BAR,
    "": 0, "hand": ZONE_HAND, "pile": ZONE_PILE, "unplayed": ZONE_UNPLAYED, "queue": ZONE_QUEUE,
    "bar": ZONE_BAR, "drain": ZONE_DRAIN, "admitted": ZONE_ADMITTED, "drained": ZONE_DRAINED,
    "all": ALL_SEATS, "mine": MINE, "theirs": THEIRS,
    "before": BEFORE, "after": AFTER, "final": FINAL,
}
# A program's names and zones say what the kernel must keep for it.
NEEDS = {
    "score": NEEDS_WORTH, "lead": NEEDS_WORTH, "tie_break": NEEDS_WORTH | NEEDS_TIE_BREAK,
    "last_card": NEEDS_LAST_MOVE, "last_acts_as": NEEDS_LAST_MOVE, "last_choice": NEEDS_LAST_MOVE,
    "learned": NEEDS_NETWORK, "place_of": NEEDS_QUEUE, "count": NEEDS_QUEUE,
    "at": NEEDS_QUEUE, "side": NEEDS_QUEUE, "acts_as": NEEDS_QUEUE, "choice": NEEDS_QUEUE,
    "hand": NEEDS_SETS, "pile": NEEDS_SETS, "unplayed": NEEDS_SETS, "bar": NEEDS_SETS,
    "queue": NEEDS_QUEUE, "drain": NEEDS_SETS | NEEDS_QUEUE,
    "admitted": NEEDS_OUTCOME, "drained": NEEDS_OUTCOME, "reaches_bar": NEEDS_FATE,
}


cdef Compiled compile_for_bar(object program):
    return Compiled(program, NUMBERS)


cdef int needs_of(object program) except -1:
    cdef int needs = 0
    for instruction in program.per_decision + program.per_move:
        reading = instruction.reading
        if reading is None:
            continue
        if not 0 <= reading.place <= MAX_WAITING:
            raise ValueError(f"the queue has no place {reading.place}")
        needs |= NEEDS.get(reading.name, 0) | NEEDS.get(reading.zone, 0)
        if reading.moment == "after":
            needs |= NEEDS_OUTCOME
        if reading.moment == "final":
            needs |= NEEDS_ENDING
    return needs | NEEDS_QUEUE if needs & NEEDS_OUTCOME else needs
