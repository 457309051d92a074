"""The core equals the reference."""

import itertools
import pickle
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import beastbar as bb
from beastbar import reference
from beastbar.bar.game import encoding
from beastbar.reference.bar.turn import legal_moves
from beastcore.bar.rules import compiled as core
from beastcore.bar.rules.compiled import outcomes_on
from support import DOORS, any_rules

EVERY_SPECIES = tuple(bb.Species)


def fronts_and_doors():
    """Queues of five are twelve times as many as those of four."""
    for size, admit in DOORS:
        marks = [pytest.mark.slow] * (size == 5)
        yield from (pytest.param(front, size, admit, marks=marks) for front in EVERY_SPECIES)


@pytest.mark.parametrize(("front", "size", "admit"), list(fronts_and_doors()))
def test_every_queue_and_move(front, size, admit):
    """Each place has another owner, and the newcomer shares each in turn, so no card can pass for another."""
    rules = bb.Rules(queue_size=size, admit=admit)
    tails = (tail for length in range(size - 1) for tail in itertools.product(EVERY_SPECIES, repeat=length))
    for number, line in enumerate([(), *((front, *tail) for tail in tails)]):
        queue = [bb.Card(species, (place + number // 4) % 4) for place, species in enumerate(line)]
        seat, packed, legal = number % 4, encoding.pack_queue(queue), legal_moves(rules, queue, EVERY_SPECIES)
        assert core.legal(None, packed, encoding.pack_species(EVERY_SPECIES)) == bytes(
            move.index for move in legal
        )
        expected_row = {}
        for move in legal:
            turn = reference.resolve(queue, seat, move, rules=rules)
            assert bb.resolve(queue, seat, move, rules=rules) == turn
            expected_row[move.index] = (encoding.pack_queue(turn.queue), encoding.pack_queue(turn.admitted))
        assert outcomes_on(size, admit, packed, seat) == expected_row


MEMBERS = "players rules decks first history to_move is_over queue bar drain scores winners"


class BothEngines(RuleBasedStateMachine):
    @initialize(rules=any_rules(), players=st.integers(2, 4), first=st.integers(0, 3), data=st.data())
    def deal(self, rules, players, first, data):
        decks = [data.draw(st.permutations(rules.species)) for _ in range(players)]
        self.core, self.plain = (
            engine.Game.from_decks(decks, first=first % len(decks), rules=rules) for engine in (bb, reference)
        )

    @rule(picks=st.lists(st.integers(0, 22), min_size=1, max_size=12))
    def play(self, picks):
        for pick in picks:
            if moves := self.plain.legal_moves():
                move = moves[pick % len(moves)]
                assert self.core.preview(move) == self.core.play(move) == self.plain.play(move)
                self.agree()

    @rule(move=st.builds(bb.Move.from_index, st.integers(0, 32)))
    def try_an_illegal_move(self, move):
        if move not in self.plain.legal_moves():
            for game in (self.core, self.plain):
                with pytest.raises(bb.IllegalMoveError):
                    game.play(move)

    @precondition(lambda self: self.plain.history)
    @rule()
    def undo(self):
        assert self.core.undo() == self.plain.undo()

    @rule()
    def copy_and_spoil_the_original(self):
        originals, self.core, self.plain = (self.core, self.plain), self.core.copy(), self.plain.copy()
        for game in originals:
            game.undo() if game.history else game.play(game.legal_moves()[0])

    @rule()
    def pickle(self):
        self.core, self.plain = pickle.loads(pickle.dumps((self.core, self.plain)))

    @rule()
    def save_and_load(self):
        with tempfile.TemporaryDirectory() as folder:
            self.core.save(Path(folder, "game.json"))
            self.core = bb.Game.load(Path(folder, "game.json"))

    @rule(seat=st.integers(0, 3), seed=st.integers(0, 2**64 - 1))
    def change_hidden_cards(self, seat, seed):
        view = self.core.view(seat % self.core.players)
        other = view.sample(seed).view(view.seat)
        assert other == view and hash(other) == hash(view)
        assert vars(other) == vars(view)
        assert (view.scores, view.is_over) == (self.plain.scores, self.plain.is_over)
        assert view.legal_moves() == (self.plain.legal_moves() if view.seat == view.to_move else ())

    @invariant()
    def agree(self):
        core, plain = self.core, self.plain
        for name in MEMBERS.split():
            assert getattr(core, name) == getattr(plain, name), name
        assert core.legal_moves() == plain.legal_moves()
        for seat, deck in enumerate(core.decks):
            assert core.hand(seat) == plain.hand(seat)
            played = [card.species for card in core.queue + core.bar + core.drain if card.owner == seat]
            out_of_hand = deck[len(played) + len(core.hand(seat)) :]
            assert sorted([*played, *core.hand(seat), *out_of_hand]) == list(core.rules.species)


TestBothEngines = BothEngines.TestCase
TestBothEngines.settings = settings(max_examples=60, stateful_step_count=40)
