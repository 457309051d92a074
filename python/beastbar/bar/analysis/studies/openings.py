"""How should I open?"""

import functools
import itertools
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Unpack

import numpy as np

from beastbar.bar.analysis.moments import Moments
from beastbar.bar.game import encoding
from beastbar.bar.policies.policy import PolicyLike
from beastbar.bar.simulation.deals import Deals, Sitting, describe, lineup_for
from beastbar.bar.simulation.simulate import BarResult, provenance
from beastbar.common import checks
from beastbar.common.checks import Seed
from beastbar.display.grids import Grid
from beastbar.model.bar.cards import BySpecies, Species, SpeciesLike, as_species, distinct_species
from beastbar.model.bar.rules import Rules, as_rules
from beastbar.runs.checkpoints import Settings, Totals
from beastbar.runs.runner import Plan, RunOptions, run, seed_for
from beastbar.stats.estimates import Estimate, bounded_mean
from beastcore.bar.tallies.shares import Shares

# Column 0 is the game with the policy's own lead. Column k forces the kth weakest card of the hand.


@dataclass(frozen=True)
class Opening:
    """One hand of the seat that starts. Its means are NaN if no deal had it."""

    hand: tuple[Species, ...]
    deals: int
    win_share: Estimate  # when the policy chooses the lead
    leads: Mapping[Species, Estimate]  # when each is forced on the same deals, best first
    _moments: Moments = field(compare=False, repr=False)

    def lead_difference(self, lead: SpeciesLike, other: SpeciesLike) -> Estimate:
        """How much better one lead is than another, deal by deal."""
        columns = []
        for species in map(as_species, (lead, other)):
            if species not in self.hand:
                raise ValueError(f"the {species} is not in this hand: {_words(self.hand)}")
            columns.append(1 + self.hand.index(species))
        return self._moments.difference(*columns)


def _words(hand: Iterable[Species]) -> str:
    return " ".join(map(str, hand))


def _best_first(estimate: Estimate) -> float:
    return math.inf if math.isnan(estimate.mean) else -estimate.mean


@dataclass(frozen=True, kw_only=True, repr=False)
class OpeningStudy(BarResult):
    """The openings of seat 0, which starts every game."""

    deals: int
    openings: tuple[Opening, ...]  # best first
    lead_gain: Mapping[Species, Estimate]  # against the average lead from the same hand

    def opening(self, hand: Iterable[SpeciesLike]) -> Opening:
        held = tuple(sorted(distinct_species("the hand", hand)))
        for opening in self.openings:
            if opening.hand == held:
                return opening
        raise ValueError(f"an opening hand has {self.rules.hand_size} cards, not {len(held)}")

    def _headline(self) -> str:
        return f"{self.deals:,} deals of {', '.join(self.policies)} with every lead, {self.rules}"

    def _grids(self) -> dict[str, Grid]:
        hands = []
        for opening in self.openings:
            if opening.deals:
                best, *rest = opening.leads
                margin = opening.lead_difference(best, rest[0]) if rest else None
                hands.append((_words(opening.hand), opening.deals, opening.win_share, best, margin))
        columns = {"hand": "", "deals": "", "win_share": "%", "best_lead": "", "over_the_next": "%"}
        return {
            "hands": Grid("Opening hands, best first", columns, hands, ends=8),
            "lead_gain": Grid(
                "Leading each animal, against the average lead from the same hand",
                {"lead": "", "gain": "%"},
                sorted(self.lead_gain.items(), key=lambda entry: _best_first(entry[1])),
            ),
            "leads": Grid(
                "Leads",
                {"hand": "", "lead": "", "win_share": "%"},
                [(_words(each.hand), *lead) for each in self.openings for lead in each.leads.items()],
                shown=False,
            ),
        }


def _hands(size: int) -> list[tuple[Species, ...]]:
    return list(itertools.combinations(Species, size))


def summarise(settings: Settings, totals: Totals) -> OpeningStudy:
    size = settings["rules"]["hand_size"]
    openings, gains = [], np.zeros((len(Species) + 1, 3))
    for group, hand in enumerate(_hands(size)):
        moments, leads = Moments.of(totals.counts, group), {}
        for column, species in enumerate(hand, start=1):
            leads[species] = moments.share(column)
            against_average = np.eye(size + 1)[column] - np.array([0, *[1 / size] * size])
            gains[species] += (moments.deals, *moments.combined(against_average))
        ranked = BySpecies(sorted(leads.items(), key=lambda entry: _best_first(entry[1])))
        openings.append(Opening(hand, moments.deals, moments.share(0), ranked, moments))
    return OpeningStudy(
        **provenance(settings, totals),
        deals=totals.done,
        openings=tuple(sorted(openings, key=lambda opening: _best_first(opening.win_share))),
        lead_gain=BySpecies(
            {
                s: bounded_mean(int(gains[s, 0]), float(gains[s, 1]), float(gains[s, 2]), low=-1)
                for s in Species
            }
        ),
    )


def opening_study(
    policies: PolicyLike | Iterable[PolicyLike] = "learned",
    *,
    players: int | None = None,
    deals: int = 200_000,
    seed: Seed = None,
    rules: Rules | None = None,
    **options: Unpack[RunOptions],
) -> OpeningStudy:
    """Play each deal as the policies like, and again with each card of seat 0's hand as the lead."""
    lineup, deals, rules = lineup_for(policies, players), checks.count("deals", deals), as_rules(rules)
    leads = range(rules.hand_size + 1)
    hands = list(map(encoding.pack_species, _hands(rules.hand_size)))
    tally = functools.partial(Shares, [[(lead, 0)] for lead in leads], hands)
    job = Deals(
        tuple(Sitting(lineup, rules, lead=lead) for lead in leads), seed_for(seed, options), 0, (tally,)
    )
    return run(Plan(describe("openings", job, lineup, deals=deals), job, deals, summarise), options)
