"""A position from which every game of a run starts."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from beastbar.bar.game import encoding
from beastbar.bar.game.knowledge import packed_view, start_of
from beastbar.bar.game.positions import Start
from beastbar.bar.game.saves import SavedGame
from beastbar.bar.game.state import Game, View, dealt, replay
from beastbar.common import checks
from beastbar.common.errors import quote
from beastbar.common.plain import plain
from beastbar.model.bar.cards import Decks, as_players
from beastbar.model.bar.rules import Rules, as_aside, as_rules, deck_size
from beastcore.bar import arguments


@dataclass(frozen=True)
class Outset:
    view: View  # Only the public part of the view counts.
    known: Decks  # by seat, the first cards of its deck. The others are dealt afresh for each game
    asides: tuple[int, ...]  # by seat, the set of cards that it has set aside, or 0 if that is not known

    def for_core(self) -> arguments.Outset:
        return arguments.Outset(
            packed_view(self.view)._replace(hand=0, aside=0), tuple(map(bytes, self.known))
        )

    def described(self) -> dict[str, Any]:
        """The position as a result and a checkpoint store it."""
        view, fields = self.view, dict[str, object]()
        for zone in ("queue", "bar", "drain"):
            fields[zone] = [[card.species, card.owner] for card in getattr(view, zone)]
        if any(self.asides):
            fields["set_aside"] = list(map(encoding.decoder(view.rules).species, self.asides))
        described: dict[str, Any] = plain(
            {
                "to_move": view.to_move,
                **fields,
                "moves": list(map(str, view.history)),
                "known_cards": self.known,
            }
        )
        return described


def _known_to(view: View) -> Decks:
    """Each deck begins with the cards that it has played. The view's own goes on with its hand."""
    start, decks = start_of(view), []
    for seat in range(view.players):
        moves = view.history[(seat - start.first) % view.players :: view.players]
        hand = view.hand if seat == view.seat else ()
        decks.append((*start.played(seat), *(move.species for move in moves), *hand))
    return tuple(decks)


def as_outset(start: View | Game | None) -> Outset | None:
    if start is None:
        return None
    if isinstance(start, Game):
        size = deck_size(start.rules)
        asides = tuple(encoding.pack_species(deck[size:]) for deck in start.decks)
        outset = Outset(start.view(0), tuple(deck[:size] for deck in start.decks), asides)
    elif isinstance(start, View):
        own = encoding.pack_species(start.set_aside)
        asides = tuple(own if seat == start.seat else 0 for seat in range(start.players))
        outset = Outset(start, _known_to(start), asides)
    else:
        raise ValueError(f"start must be a View or a Game of Beasty Bar, not {quote(start)}")
    if outset.view.is_over:
        raise ValueError("the game to start from is over; undo some of its moves")
    return outset


def agreed_rules(outset: Outset | None, rules: Rules | None) -> Rules:
    if outset is None:
        return as_rules(rules)
    if rules is not None and as_rules(rules) != outset.view.rules:
        raise ValueError(f"start has its own rules ({outset.view.rules}), but rules= gives others ({rules})")
    return outset.view.rules


def agreed_players(outset: Outset | None, players: int | None) -> int | None:
    if outset is None:
        return players
    if players is not None and as_players(players) != outset.view.players:
        raise ValueError(f"start is a position of {outset.view.players} players, not of {players}")
    return outset.view.players


def as_asides(chosen: object, rules: Rules, players: int, outset: Outset | None) -> tuple[int, ...]:
    """Turn each seat's choice of cards to set aside into a bit set, or 0 if it is None."""
    if chosen is None:
        return ()
    if outset is not None:
        raise ValueError("start says what is set aside, so set_aside= does not go with it")
    return tuple(
        0 if cards is None else encoding.pack_species(as_aside(cards, rules, f"set_aside[{seat}]"))
        for seat, cards in enumerate(
            checks.items("the lists in set_aside, one for each seat,", chosen, players, players)
        )
    )


def game_of(
    rules: Rules,
    players: int,
    outset: Outset | None,
    seed: int,
    number: int,
    first: int,
    moves: Iterable[int],
    asides: tuple[int, ...] = (),
) -> Game:
    """One game of a seed, after some moves from the outset, by index. An outset has its own first seat."""
    played = [rules.moves[index] for index in moves]
    if outset is None:
        return replay(
            SavedGame(rules, dealt(seed, number, players, rules, None, asides), Start(first), played)
        )
    decks = dealt(seed, number, players, rules, tuple(map(bytes, outset.known)), outset.asides)
    return replay(SavedGame(rules, decks, start_of(outset.view), [*outset.view.history, *played]))
