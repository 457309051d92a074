"""How should I open?"""

from __future__ import annotations

import functools
import itertools
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Self, Unpack

import numpy as np

from beastbar.bar.analysis.moments import Moments
from beastbar.bar.analysis.studies.comparison import ComparedStudy
from beastbar.bar.analysis.studies.conclusions import Measure, above, below, highest, lowest
from beastbar.bar.analysis.studies.effects import effects_panel
from beastbar.bar.analysis.studies.lineups import (
    DEFAULT_POLICY,
    Lineup,
    OtherPolicies,
    plan_for_all,
    with_others,
)
from beastbar.bar.game import encoding
from beastbar.bar.policies.base import PolicyLike
from beastbar.bar.simulation.deals import Deals, Variant, describe
from beastbar.bar.simulation.simulate import provenance
from beastbar.common import checks
from beastbar.display.grids import Grid
from beastbar.display.panels import Curves, Panel
from beastbar.model.bar.cards import (
    BySpecies,
    Kind,
    Kinds,
    Species,
    SpeciesLike,
    as_species,
    distinct_species,
)
from beastbar.model.bar.rules import Rules, as_rules, check_in_play, full_hand, kinds_of, named_rules
from beastbar.runs.checkpoints import Settings, Totals
from beastbar.runs.options import RunOptions, with_options
from beastbar.runs.runner import Plan, run, seed_for
from beastbar.stats.estimates import Estimate, bounded_mean
from beastcore.bar.tallies.compiled import Shares

# Column 0 is the game with the policy's own lead. Column k forces the kth weakest card of the hand.


@dataclass(frozen=True)
class Opening:
    """One hand of the seat that starts. Its means are NaN if no deal had it.

    Attributes
    ----------
    hand : tuple of Species
        Weakest first.
    deals : int
        How many deals had it.
    win_share : Estimate
        When the policy chooses the lead.
    leads : mapping of Species to Estimate
        The win share when each lead is forced on the same deals, best first.
    """

    hand: tuple[Kind, ...]
    deals: int
    win_share: Estimate
    leads: Mapping[Kind, Estimate]
    _moments: Moments = field(compare=False, repr=False)
    _kinds: Kinds = field(compare=False, repr=False)

    def lead_difference(self, lead: SpeciesLike, other: SpeciesLike) -> Estimate:
        """How much better one lead is than another, deal by deal. Raises ValueError unless both are held."""
        columns = []
        for species in (as_species(each, self._kinds) for each in (lead, other)):
            if species not in self.hand:
                raise ValueError(f"the {species} is not in this hand: {_words(self.hand)}")
            columns.append(1 + self.hand.index(species))
        return self._moments.difference(*columns)


def _words(hand: Iterable[Kind]) -> str:
    return " ".join(map(str, hand))


def _best_first(estimate: Estimate) -> float:
    return math.inf if math.isnan(estimate.mean) else -estimate.mean


@dataclass(frozen=True, kw_only=True, repr=False)
class OpeningStudy(ComparedStudy):
    """What `opening_study` found about the openings of seat 0, which starts every game.

    Attributes
    ----------
    deals : int
        The number played with every lead.
    openings : tuple of Opening
        Every possible hand, best first.
    lead_gain : mapping of Species to Estimate
        The win share when leading the animal, less that of the average lead from the same hand.
    others, conclusions
        As in `AnimalStudy`.
    policies, strategies, networks, notes, players, rules, seed, version, partial
        How the result was made, as in `Simulation`.
    """

    deals: int
    openings: tuple[Opening, ...]
    lead_gain: Mapping[Kind, Estimate]
    others: Mapping[str, Self] = field(default_factory=dict)

    def opening(self, hand: Iterable[SpeciesLike]) -> Opening:
        """The figures of one hand, given in any order. Raises ValueError if it is no opening hand."""
        held = tuple(sorted(distinct_species("the hand", hand, kinds_of(self.rules))))
        check_in_play(self.rules, held)
        for opening in self.openings:
            if opening.hand == held:
                return opening
        raise ValueError(f"an opening hand has {full_hand(self.rules)} cards, not {len(held)}")

    def _headline(self) -> str:
        return f"{self.deals:,} deals of {', '.join(self.policies)} with every lead, {self.rules}"

    def _measures(self) -> dict[str, Measure]:
        return {
            "lead_gain": Measure(
                "Leading it, against the average lead",
                "lead",
                "change in win share",
                {str(s): self.lead_gain[s] for s in reversed(self.rules.species)},
                0,
                {
                    highest: "The {} is the best lead",
                    lowest: "The {} is the worst lead",
                    above: "It pays to lead the {}",
                    below: "It costs to lead the {}",
                },
                "These deals cannot tell the leads apart",
            )
        }

    def _own_panels(self) -> list[Panel]:
        shares = dict(enumerate((opening.win_share for opening in self.openings if opening.deals), start=1))
        return [
            Curves(
                "The starting seat's hands", {"": shares}, "hands, best first", "win share", 1 / self.players
            ),
            effects_panel("Leading it, against the average lead", self.lead_gain),
        ]

    def _own_grids(self) -> dict[str, Grid]:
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


def _hands(rules: Rules) -> list[tuple[Kind, ...]]:
    return list(itertools.combinations(rules.species, full_hand(rules)))


@with_others
def summarise(settings: Settings, totals: Totals) -> OpeningStudy:
    """Turn a run's counts into the figures of each hand and each lead."""
    rules = named_rules(settings["rules"])
    size = full_hand(rules)
    openings, gains = [], np.zeros((len(Species) + 1, 3))
    for group, hand in enumerate(_hands(rules)):
        moments, leads = Moments.of(totals.counts, group), {}
        for column, species in enumerate(hand, start=1):
            leads[species] = moments.share(column)
            against_average = np.eye(size + 1)[column] - np.array([0, *[1 / size] * size])
            gains[species] += (moments.deals, *moments.combined(against_average))
        ranked = BySpecies(sorted(leads.items(), key=lambda entry: _best_first(entry[1])))
        openings.append(Opening(hand, moments.deals, moments.share(0), ranked, moments, kinds_of(rules)))
    return OpeningStudy(
        **provenance(settings, totals),
        deals=totals.done,
        openings=tuple(sorted(openings, key=lambda opening: _best_first(opening.win_share))),
        lead_gain=BySpecies(
            {
                s: bounded_mean(int(gains[s, 0]), float(gains[s, 1]), float(gains[s, 2]), low=-1)
                for s in rules.species
            }
        ),
    )


@with_options
def opening_study(
    policies: PolicyLike | Iterable[PolicyLike] = DEFAULT_POLICY,
    *,
    players: int | None = None,
    deals: int = 200_000,
    rules: Rules | None = None,
    also: OtherPolicies = None,
    **options: Unpack[RunOptions],
) -> OpeningStudy:
    """Measure what each opening hand is worth, and which of its cards to lead.

    Each deal is played as the policies like, and again with each card of seat 0's hand as the lead.

    Parameters
    ----------
    policies, players, also
        As in `animal_study`.
    deals : int
        How many to play. They are spread over all hands, of which there are 495 with four cards.
    rules : Rules, optional
        By default ``Rules()``.

    Returns
    -------
    OpeningStudy

    Raises
    ------
    ValueError
        If a policy is unknown, or `deals` is not a positive whole number.

    Examples
    --------
    >>> import beastbar as bb
    >>> study = bb.opening_study("greedy", deals=5000, seed=7)
    >>> sorted(map(str, study.opening(["lion", "seal", "zebra", "skunk"]).leads))
    ['lion', 'seal', 'skunk', 'zebra']
    """
    deals, rules, seed = checks.count("deals", deals), as_rules(rules), seed_for(options)
    leads = range(full_hand(rules) + 1)
    hands = list(map(encoding.pack_species, _hands(rules)))
    tally = functools.partial(Shares, [[(lead, 0)] for lead in leads], hands)

    def plan_for(lineup: Lineup) -> Plan[OpeningStudy]:
        job = Deals(tuple(Variant(lineup, rules, lead=lead) for lead in leads), seed, 0, (tally,))
        return Plan(describe("openings", job, lineup, deals=deals), job, deals, summarise)

    return run(plan_for_all(plan_for, policies, players, also), options)
