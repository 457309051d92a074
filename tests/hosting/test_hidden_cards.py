"""Until a game between people is over, nothing that one of them is sent depends on another's cards."""

import random
from dataclasses import replace
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

import beastbar as bb
from beastbar.common.plain import plain
from beastbar.hosting.arena import ArenaHost
from beastbar.hosting.bar import BarHost
from beastbar.hosting.keepers import Keeper
from beastbar.hosting.registers import Holder
from beastbar.hosting.sight import ArenaSight, Viewer
from beastbar.web.messages import AtTable
from beastbar.web.played_rooms import ArenaRoom, BarRoom
from beastbar.web.trainings import Trainings
from hosted import arena_host, bar_host, play_on


def answer(question):
    try:
        return question()
    except ValueError as error:
        return str(error)


def all_that_is_sent(host, seat, has_links):
    """To a seat's own link, or to a shared screen whose cover it lifts. None stands for an onlooker."""
    host.record = replace(host.record, has_links=has_links)
    kind = BarRoom if isinstance(host, BarHost) else ArenaRoom
    table, holder = kind(host, Keeper(Path()), Trainings()), Holder()
    if has_links and seat is not None:
        holder = Holder("table", seat)
    asked = AtTable(table="table", version=str(table.version), seat=seat)
    states = [replace(table.state(holder, each), version="") for each in (asked, AtTable(table="table"))]
    sight = table.sight(holder, asked)
    questions = [sight.file, lambda: table.review(holder, asked).key]
    if kind is BarRoom:
        questions += [sight.hinted, *(lambda number=number: sight.tutored(number) for number in range(50))]
    else:
        questions.append(sight.hinted)
    return plain(states), list(map(answer, questions))


def with_other_cards(host, seat, rng):
    """The same moves, but each other seat has drawn its unplayed cards in another order."""
    game, view = host.record.game, host.view(0)
    played = [
        {str(card.species) for card in view.queue + view.bar + view.drain if card.owner == owner}
        for owner in range(view.players)
    ]
    decks = []
    for owner, deck in enumerate(game["decks"]):
        unplayed = [str(each) for each in host.rules.species if str(each) not in played[owner]]
        others = iter(rng.sample(unplayed, len(unplayed)))
        decks.append([card if owner == seat or card in played[owner] else next(others) for card in deck])
    return BarHost(replace(host.record, game=game | {"decks": decks}, seed=1), host._seats)


@settings(max_examples=60)
@given(
    seats=st.sampled_from([("person", "person"), ("person", "greedy", "person"), ("person",) * 4]),
    rules=st.sampled_from([bb.Rules(), bb.Rules(scoring="points", set_aside=4)]),
    moves=st.integers(0, 15),
    seat=st.sampled_from([None, 0]),
    has_links=st.booleans(),
    undoes=st.booleans(),
    seed=st.integers(0, 999),
)
def test_beasty_bar(seats, rules, moves, seat, has_links, undoes, seed):
    host = bar_host(*seats, rules=rules, seed=seed)
    for chooser in host.choosing[: moves + 1]:
        host.set_aside(chooser, [1, 2, 3, 4])
    play_on(host, 0 if host.choosing else moves)
    twin = with_other_cards(host, seat, random.Random(seed))
    for each in (host, twin) if undoes and host.undoable else ():
        each.ask_undo(each.undoable)
    assert all_that_is_sent(host, seat, has_links) == all_that_is_sent(twin, seat, has_links)


def test_the_twin_has_other_cards_and_its_owner_would_see_that():
    play_on(host := bar_host("person", "person"), 5)
    twin = with_other_cards(host, 0, random.Random(1))
    assert all_that_is_sent(host, 1, True) != all_that_is_sent(twin, 1, True)


@settings(max_examples=40)
@given(st.integers(2, 3), st.integers(0, 7), st.sampled_from([None, 0]), st.booleans(), st.integers(0, 999))
def test_beast_arena(players, moves, seat, has_links, seed):
    host = arena_host(*["person"] * players, seed=seed)
    for move in [*["keep"] * players, "bluff:2", "raise:4", "stick", "stick", "stick"][:moves]:
        host.play(host.waits_for, move)
    raises = [move.replace("bluff", "raise") if seat is None else move for move in host.record.moves]
    for other in range(1000, 9999):
        table = bb.arena.Table(players, seed=other)
        cards = [(table.view(each).card, host.view(each).card) for each in range(players)]
        if table.to_move == bb.arena.Table(players, seed=seed).to_move and all(
            (new == old) == (each == seat) for each, (new, old) in enumerate(cards)
        ):
            break
    twin = ArenaHost(
        replace(host.record, game=host.record.game | {"seed": other, "moves": raises}), host._seats
    )
    for each in (host, twin):  # the dice for the first deal are public, and come from the seed
        each.steps = [step for step in each.steps if step.kind != "roll"]
    assert all_that_is_sent(host, seat, has_links) == all_that_is_sent(twin, seat, has_links)


def test_at_a_verdict_a_shared_screen_calls_no_card_anybody_s_own():
    host = arena_host("person", "person")
    for move in ("swap", "swap", "fight"):
        host.play(host.waits_for, move)
    for seat in (None, 0, 1):
        scene = ArenaSight(host, Viewer(seat)).scene()
        assert scene.card is None and "who wins?" in scene.question
