"""Games of Beasty Bar as work for `beastbar.runs`."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from beastbar.bar.game import encoding
from beastbar.bar.game.outsets import Outset
from beastbar.bar.networks.network import Network
from beastbar.bar.networks.shipped import is_shipped
from beastbar.bar.policies.base import (
    Conditions,
    Policy,
    PolicyLike,
    handicap_of,
    networks_of,
    notes_on,
    player_for,
    uses_batches,
    uses_python,
)
from beastbar.bar.policies.built_in import FEW_DEALS
from beastbar.bar.policies.policy import policy
from beastbar.common import checks
from beastbar.common.plain import plain
from beastbar.display.text import counted
from beastbar.model.bar.cards import MAX_PLAYERS, as_players, as_seat
from beastbar.model.bar.rules import Rules
from beastbar.runs.checkpoints import Settings
from beastbar.runs.chunks import Counts
from beastbar.runs.policies import described
from beastcore.bar.arguments import Setup
from beastcore.bar.games import compiled as core
from beastcore.bar.players.compiled import Player
from beastcore.bar.tallies.compiled import Records, Tally
from beastcore.support.halt import Halt


@dataclass(frozen=True)
class Variant:
    """One way to play a deal."""

    policies: tuple[Policy, ...]
    rules: Rules
    stream: int = 0  # the stream of the policies' random choices
    lead: int = 0  # k forces the first move: the kth weakest card of the hand
    forced: int | None = None  # the index of the first move from the outset
    asides: tuple[int, ...] = ()  # by seat, the set of cards that it sets aside; 0 leaves that to the deal
    compared: tuple[Setup, ...] = ()  # `Conditions` describes these
    networks: tuple[tuple[Network, ...], ...] = ()  # by seat; only a copy that was sent to a worker has them

    @property
    def setup(self) -> Setup:
        return encoding.setup(self.rules, len(self.policies))

    def seated(self, seed: int, outset: Outset | None = None) -> list[Player]:
        """The core's player for each seat."""
        conditions = Conditions(self.rules, len(self.policies), seed, outset, self.compared)
        return [
            player_for(each, replace(conditions, networks=self.networks[seat] if self.networks else ()))
            for seat, each in enumerate(self.policies)
        ]

    def __getstate__(self) -> dict[str, object]:
        """Networks that are not shipped go along to a worker, so that it need not train them again."""
        if self.networks or is_shipped(self.setup):
            return vars(self)
        found = tuple(tuple(networks_of(each, self.setup, self.compared)) for each in self.policies)
        return vars(self) | {"networks": found}


@dataclass(frozen=True)
class Deals:
    """Plays each deal of a seed in every variant."""

    variants: tuple[Variant, ...]
    seed: int
    first: int | None
    tallies: tuple[Callable[[], Tally], ...]
    outset: Outset | None = None
    least_chunk: int = 1  # Seating very many variants takes as long as a small chunk.

    @property
    def uses_python(self) -> bool:
        return any(uses_python(policy) for variant in self.variants for policy in variant.policies)

    @property
    def grain(self) -> int:
        if any(uses_batches(policy) for variant in self.variants for policy in variant.policies):
            take_turns = self.first is None and self.outset is None
            return core.BLOCK_SIZE * (len(self.variants[0].policies) if take_turns else 1)
        return self.least_chunk

    @property
    def move_type(self) -> str:
        """NumPy's type for a move's number. Only rules with ten own animals can need the wider one."""
        return "int8" if len(self.variants[0].rules.moves) <= 128 else "int16"

    def _play(self, tallies: tuple[Tally, ...], start: int, stop: int, halt: Halt) -> Counts:
        variants = []
        for variant in self.variants:
            players = variant.seated(self.seed, self.outset)
            asides = self.outset.asides if self.outset else variant.asides
            variants.append(
                core.Variant(variant.setup, players, variant.stream, variant.lead, variant.forced, asides)
            )
        outset = self.outset.for_core() if self.outset else None
        core.play_games(tuple(variants), tallies, self.seed, self.first, start, stop, halt, outset)
        return {name: array for tally in tallies for name, array in tally.counts().items()}

    def play(self, start: int, stop: int, halt: Halt) -> Counts:
        return self._play(tuple(make() for make in self.tallies), start, stop, halt)

    def records(self, names: tuple[str, ...], start: int, stop: int, halt: Halt) -> Counts:
        """Arrays of the core's `Records`, for a job with one variant."""
        found = self._play((Records(self.variants[0].setup, names, start, stop),), start, stop, halt)
        if "moves" in found and self.move_type != "int8":
            # The core writes a byte, in which a number from 128 on would pass for a negative one.
            found["moves"] = (found["moves"].astype(self.move_type) + 1) % 256 - 1
        return found


def as_lineup(policies: Iterable[PolicyLike]) -> tuple[Policy, ...]:
    return tuple(
        map(policy, checks.items("the policies, one for each of the players,", policies, 2, MAX_PLAYERS))
    )


def as_first(first: int | None, players: int, outset: Outset | None = None) -> int | None:
    if first is not None and outset is not None:
        raise ValueError("start says whose turn it is, so first= does not go with it")
    return None if first is None else as_seat(first, players, "first")


def lineup_for(policies: PolicyLike | Iterable[PolicyLike], players: int | None) -> tuple[Policy, ...]:
    """Fill the seats from one policy for all, or one for each."""
    if isinstance(policies, str) or callable(policies):
        return (policy(policies),) * (2 if players is None else as_players(players))
    lineup = as_lineup(policies)
    if players is not None and as_players(players) != len(lineup):
        raise ValueError(f"{players} players need one policy or {players}, not {len(lineup)}")
    return lineup


def _notes(deals: Deals) -> list[str]:
    seated = dict.fromkeys(
        (each, some.setup) for some in deals.variants for each in some.policies if not uses_python(each)
    )
    notes = [note for each, setup in seated for note in notes_on(each, setup)]
    for variant in deals.variants:
        handicaps = [handicap_of(each, variant.compared) for each in variant.policies]
        if any(each.small_network for each in handicaps):
            notes.append(
                "Both sets of rules are played with small networks, each trained for its own, so that the "
                "change comes from the rules and not from a stronger player on one side."
            )
        notes += [
            f"Under both sets of rules strong plays as with ending={each.ending}, since one of them keeps "
            "cards hidden for longer than the other. So it is as good on both sides."
            for each in handicaps
            if each.ending is not None
        ]
        if (count := encoding.different_deals(variant.setup)) < FEW_DEALS:
            notes.append(
                f"The rules ({variant.rules}) allow only {counted(count, 'different deal')}, so beyond "
                "that the games differ only as far as the players vary their moves."
            )
    return list(dict.fromkeys(notes))


def _networks(deals: Deals, chosen: Policy) -> list[str]:
    games = dict.fromkeys((variant.setup, variant.compared) for variant in deals.variants)
    return list(dict.fromkeys(str(network) for each in games for network in networks_of(chosen, *each)))


def describe(kind: str, deals: Deals, policies: Sequence[Policy], /, **more: object) -> Settings:
    """The settings that decide a run's result."""
    variant = deals.variants[0]
    settings = {
        "kind": kind,
        "players": len(variant.policies),
        "rules": variant.rules,
        "seed": deals.seed,
        "notes": _notes(deals),
        "start": deals.outset.described() if deals.outset else None,
        **more,
    }
    stored = {name: value if isinstance(value, Rules) else plain(value) for name, value in settings.items()}
    return described(policies) | stored | {"networks": lambda: [_networks(deals, each) for each in policies]}
