"""The least and the greatest share of the win that a seat can still get, whatever is played."""

from beastbar.bar.game.state import View
from beastbar.model.bar.cards import Kind
from beastbar.model.bar.rules import deck_size, points_of, tie_break_of

Standing = tuple[int, int]  # the score, and then the tie-break


def _standing(view: View, guests: list[Kind]) -> Standing:
    tie_break = sum(map(tie_break_of, guests)) if view.rules.scoring == "count" else 0
    return sum(points_of(view.rules, species) for species in guests), tie_break


def _share(own: Standing, others: list[Standing]) -> float:
    return 0.0 if own < max(others) else 1 / (1 + others.count(own))


def share_limits(view: View) -> tuple[float, float]:
    """At worst only the others get more animals into the bar, and at best only the view's seat does."""
    seats, rules = range(view.players), view.rules
    hopefuls = [
        [*view.unplayed(seat), *(card.species for card in view.queue if card.owner == seat)] for seat in seats
    ]
    # Each time that the door opens, those admitted and one more are gone.
    animals = view.players * deck_size(rules) - len(view.bar) - len(view.drain)
    openings = max(0, 1 + (animals - rules.queue_size) // (rules.admit + 1))
    now, at_best = [], []
    for seat in seats:
        guests = [card.species for card in view.bar if card.owner == seat]
        best_first = sorted(hopefuls[seat], key=lambda species: _standing(view, [species]), reverse=True)
        now.append(_standing(view, guests))
        at_best.append(_standing(view, guests + best_first[: rules.admit * openings]))
    own_now, own_best = now.pop(view.seat), at_best.pop(view.seat)
    return _share(own_now, at_best), _share(own_best, now)
