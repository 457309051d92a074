"""Games of Beasty Bar as work for `beastbar.runs`."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from beastbar.bar.game import encoding
from beastbar.bar.policies.base import (
    Policy,
    PolicyLike,
    fingerprint,
    player_for,
    text_of,
    uses_batches,
    uses_python,
)
from beastbar.bar.policies.policy import policy
from beastbar.common import checks
from beastbar.common.plain import plain
from beastbar.model.bar.cards import MAX_PLAYERS, as_players, as_seat
from beastbar.model.bar.rules import Rules
from beastbar.runs.checkpoints import Settings
from beastbar.runs.chunks import Counts
from beastcore.bar import playouts
from beastcore.bar.tallies.records import Records
from beastcore.bar.tallies.tally import Tally
from beastcore.support.halt import Halt


@dataclass(frozen=True)
class Sitting:
    """One way to play a deal."""

    policies: tuple[Policy, ...]
    rules: Rules
    stream: int = 0  # of the policies' random choices
    lead: int = 0  # k forces the first move: the kth weakest card of the hand


@dataclass(frozen=True)
class Deals:
    """Plays each deal of a seed in every sitting."""

    sittings: tuple[Sitting, ...]
    seed: int
    first: int | None
    tallies: tuple[Callable[[], Tally], ...]

    @property
    def uses_python(self) -> bool:
        return any(uses_python(policy) for sitting in self.sittings for policy in sitting.policies)

    @property
    def grain(self) -> int:
        if any(uses_batches(policy) for sitting in self.sittings for policy in sitting.policies):
            return playouts.BLOCK_SIZE * (len(self.sittings[0].policies) if self.first is None else 1)
        return 1

    def _play(self, tallies: tuple[Tally, ...], start: int, stop: int, halt: Halt) -> Counts:
        sittings = tuple(
            playouts.Sitting(
                encoding.setup(sitting.rules, len(sitting.policies)),
                [
                    player_for(policy, sitting.rules, len(sitting.policies), self.seed)
                    for policy in sitting.policies
                ],
                sitting.stream,
                sitting.lead,
            )
            for sitting in self.sittings
        )
        playouts.play(sittings, tallies, self.seed, self.first, start, stop, halt)
        return {name: array for tally in tallies for name, array in tally.arrays.items()}

    def play(self, start: int, stop: int, halt: Halt) -> Counts:
        return self._play(tuple(make() for make in self.tallies), start, stop, halt)

    def records(self, start: int, stop: int, halt: Halt) -> Counts:
        return self._play((Records(start, stop),), start, stop, halt)


def as_lineup(policies: Iterable[PolicyLike]) -> tuple[Policy, ...]:
    return tuple(
        map(policy, checks.items("the policies, one for each of the players,", policies, 2, MAX_PLAYERS))
    )


def as_first(first: int | None, players: int) -> int | None:
    return None if first is None else as_seat(first, players, "first")


def lineup_for(policies: PolicyLike | Iterable[PolicyLike], players: int | None) -> tuple[Policy, ...]:
    """From one policy for all seats, or one for each."""
    if isinstance(policies, str) or callable(policies):
        return (policy(policies),) * (2 if players is None else as_players(players))
    lineup = as_lineup(policies)
    if players is not None and as_players(players) != len(lineup):
        raise ValueError(f"{players} players need one policy or {players}, not {len(lineup)}")
    return lineup


def describe(kind: str, deals: Deals, policies: Sequence[Policy], /, **more: object) -> Settings:
    """All that decides a run's result."""
    sitting = deals.sittings[0]
    settings: Settings = plain(
        {
            "kind": kind,
            "policies": list(map(str, policies)),
            "strategies": list(map(text_of, policies)),
            "players": len(sitting.policies),
            "rules": sitting.rules,
            "seed": deals.seed,
            **more,
        }
    )
    return settings | {"policy_code": lambda: [fingerprint(policy) for policy in policies]}
