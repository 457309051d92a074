"""Which cards should I set aside?"""

from __future__ import annotations

import contextlib
import functools
import itertools
from collections.abc import Generator, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Unpack

import numpy as np
from numpy.typing import NDArray

from beastbar.bar.analysis.studies.effects import effects_panel
from beastbar.bar.game import encoding
from beastbar.bar.networks.shipped import SHIPPED_RULES
from beastbar.bar.policies.base import PolicyLike
from beastbar.bar.simulation.deals import Deals, Variant, describe, lineup_for
from beastbar.bar.simulation.simulate import BarResult, provenance
from beastbar.common import checks
from beastbar.common.mappings import Lenient
from beastbar.display.grids import Grid
from beastbar.display.panels import Curves, Panel
from beastbar.model.bar.cards import BySpecies, Kind, Kinds, distinct_species
from beastbar.model.bar.rules import Rules, as_rules, kinds_of, named_rules
from beastbar.runs.checkpoints import Settings, Totals
from beastbar.runs.chunks import Counts
from beastbar.runs.options import RunOptions, with_options
from beastbar.runs.runner import Runner, seed_for, supervised
from beastbar.stats.estimates import Estimate, bounded_mean, mean_of
from beastcore.bar.games.compiled import BLOCK_SIZE
from beastcore.bar.rules.compiled import TWELFTHS_OF_A_WIN, WIN_SHARES
from beastcore.support.halt import Halt

_FRESH_FOR_EACH_DEAL = 10
_LARGEST_CHUNK = 8192
_MOST_DEALS = 1_000_000  # Sums of squares must fit 64 bits.
# Seat 0's share of the win, for each set of winners.
_TWELFTHS = np.rint(TWELFTHS_OF_A_WIN * np.array(WIN_SHARES)[:, 0]).astype(np.int64)


class _ByChoice(Lenient[frozenset[Kind], Estimate]):
    kinds: Kinds

    def _stored(self, key: Any) -> frozenset[Kind]:
        return frozenset(distinct_species("a choice", key, self.kinds))


def _words(choice: Iterable[Kind]) -> str:
    return " ".join(map(str, sorted(choice)))


@dataclass(frozen=True, kw_only=True, repr=False)
class DeckStudy(BarResult):
    """What `deck_study` found about seat 0's choice, when the other seats set cards aside at random.

    Attributes
    ----------
    deals : int
        The number played with every choice.
    win_share : mapping of frozenset of Species to Estimate
        For each choice, best first. Any collection of species or their names works as a key.
    best : frozenset of Species
        The choice with the highest win share.
    best_share : Estimate
        Its win share on fresh deals, and so without the luck of having come first.
    fresh_deals : int
        The number of those.
    drop_effect : mapping of Species to Estimate
        The mean win share of the choices that set the animal aside, less that of those that keep it.
    policies, strategies, networks, notes, players, rules, seed, version, partial
        How the result was made, as in `Simulation`.
    """

    deals: int
    win_share: Mapping[frozenset[Kind], Estimate]
    best: frozenset[Kind]
    best_share: Estimate
    fresh_deals: int
    drop_effect: Mapping[Kind, Estimate]

    def _headline(self) -> str:
        return f"{self.deals:,} deals of {', '.join(self.policies)} with every choice, {self.rules}"

    def _panels(self) -> list[Panel]:
        shares = dict(enumerate(self.win_share.values(), start=1))
        return [
            Curves("The cards set aside", {"": shares}, "choices, best first", "win share", 1 / self.players),
            effects_panel("Setting it aside", self.drop_effect),
        ]

    def _grids(self) -> dict[str, Grid]:
        columns = {"set_aside": "", "win_share": "%"}
        choices = [(_words(choice), share) for choice, share in self.win_share.items()]
        effects = sorted(self.drop_effect.items(), key=lambda entry: -entry[1].mean)
        return {
            "choices": Grid("Choices, best first", columns, choices, ends=6),
            "best": Grid(
                f"The best, on {self.fresh_deals:,} fresh deals",
                columns,
                [(_words(self.best), self.best_share)],
            ),
            "drop_effect": Grid(
                "Setting each animal aside, against keeping it", {"species": "", "effect": "%"}, effects
            ),
        }


def _choices(rules: Rules) -> list[tuple[Kind, ...]]:
    return list(itertools.combinations(rules.species, rules.set_aside))


def _contrasts(rules: Rules) -> NDArray[np.int64]:
    """[choice, species]: whole weights that set the choices with the species against those without it."""
    drops = np.array([[species in choice for species in rules.species] for choice in _choices(rules)])
    return np.where(drops, len(rules.species) - rules.set_aside, -rules.set_aside)


@dataclass(frozen=True)
class _Choices:
    """Seat 0 makes each choice on the same deals."""

    deals: Deals

    @property
    def uses_python(self) -> bool:
        return self.deals.uses_python

    @property
    def grain(self) -> int:
        """A few deals would leave most of a block's lanes idle."""
        return self.deals.grain if self.uses_python else BLOCK_SIZE // 2

    def twelfths(self, choice: Iterable[Kind], start: int, stop: int, halt: Halt) -> NDArray[np.int64]:
        (variant,) = self.deals.variants
        asides = (encoding.pack_species(choice), *[0] * (len(variant.policies) - 1))
        job = replace(self.deals, variants=(replace(variant, asides=asides),))
        return np.asarray(_TWELFTHS[job.records(("winners",), start, stop, halt)["winners"]])

    def play(self, start: int, stop: int, halt: Halt) -> Counts:
        rules = self.deals.variants[0].rules
        shares = np.array([self.twelfths(choice, start, stop, halt) for choice in _choices(rules)]).T
        effects = shares @ _contrasts(rules)
        return {
            name: np.array([each.sum(0), (each**2).sum(0)])
            for name, each in {"shares": shares, "effects": effects}.items()
        }

    def play_fresh(self, choice: Iterable[Kind], start: int, stop: int, halt: Halt) -> Counts:
        shares = self.twelfths(choice, start, stop, halt)
        return {"fresh": np.array([shares.sum(), (shares**2).sum()])}


def _share(deals: int, total: int, squares: int) -> Estimate:
    return bounded_mean(deals, total / TWELFTHS_OF_A_WIN, squares / TWELFTHS_OF_A_WIN**2)


def summarise(settings: Settings, totals: Totals) -> DeckStudy:
    """Turn a run's sums into the figures of each choice and each animal."""
    rules, deals = named_rules(settings["rules"]), min(totals.done, settings["deals"])
    shares = {
        frozenset(choice): _share(deals, *sums)
        for choice, sums in zip(_choices(rules), totals.counts["shares"].T.tolist(), strict=True)
    }
    ranked = _ByChoice(sorted(shares.items(), key=lambda entry: -entry[1].mean))
    ranked.kinds = kinds_of(rules)
    unit, effects = TWELFTHS_OF_A_WIN * int(_contrasts(rules)[:, 0].clip(0).sum()), {}
    for species, sums in zip(rules.species, totals.counts["effects"].T.tolist(), strict=True):
        found = mean_of(deals, sums[0], sums[1], -unit, unit)
        effects[species] = Estimate(found.mean / unit, found.low / unit, found.high / unit)
    return DeckStudy(
        **provenance(settings, totals),
        deals=deals,
        win_share=ranked,
        best=next(iter(ranked)),
        best_share=_share(totals.done - deals, *totals.counts.get("fresh", np.zeros(2)).tolist()),
        fresh_deals=totals.done - deals,
        drop_effect=BySpecies(effects),
    )


@with_options
def deck_study(
    policies: PolicyLike | Iterable[PolicyLike] = "strong",
    *,
    players: int | None = None,
    deals: int = 2000,
    rules: Rules | None = None,
    **options: Unpack[RunOptions],
) -> DeckStudy:
    """Measure which cards a seat should set aside.

    Seat 0 makes every choice on the same deals, while the others choose at random. The best choice is then
    played on ten times as many fresh deals.

    Parameters
    ----------
    policies, players
        As in `animal_study`.
    deals : int
        How many to play with each choice, up to a million. Four cards out of twelve are 495 choices.
    rules : Rules, optional
        They must set cards aside. By default the advanced game, ``Rules(scoring="points", set_aside=4)``.

    Returns
    -------
    DeckStudy

    Raises
    ------
    ValueError
        If the rules set no cards aside, or a policy is unknown.

    Examples
    --------
    >>> import beastbar as bb
    >>> study = bb.deck_study("greedy", rules=bb.Rules(set_aside=1), deals=500, seed=7)
    >>> len(study.win_share), len(study.best)
    (12, 1)
    """
    lineup, deals = lineup_for(policies, players), checks.count("deals", deals, _MOST_DEALS)
    rules = SHIPPED_RULES["advanced"] if rules is None else as_rules(rules)
    if not rules.set_aside:
        raise ValueError(
            f"a deck study needs rules that set cards aside, such as set_aside=4, not these: {rules}"
        )
    job = _Choices(Deals((Variant(lineup, rules),), seed_for(options), None, ()))
    settings, runner = describe("decks", job.deals, lineup, deals=deals), Runner(job, options)
    choices, fresh = len(_choices(rules)), deals * _FRESH_FOR_EACH_DEAL

    def steps(totals: Totals) -> Generator[Totals, None, None]:
        runner.check(totals.sample)
        for stop in (deals, deals + fresh):
            play = None
            if stop > deals:
                play = functools.partial(job.play_fresh, summarise(settings, totals).best)
            with contextlib.closing(runner.steps(totals, stop, play, _LARGEST_CHUNK)) as played:
                for totals in played:
                    yield totals
        yield replace(totals, partial=False)

    def report(totals: Totals) -> None:
        if (progress := options.get("progress")) and totals.partial:
            progress(totals.done + (choices - 1) * min(totals.done, deals), choices * deals + fresh)

    return supervised(settings, steps, summarise, options.get("checkpoint"), report)
