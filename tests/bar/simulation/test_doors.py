"""Blocks and single games take the door and the deck from their setup."""

import pytest

import beastbar as bb
from beastbar.bar.game import encoding
from beastbar.bar.policies import built_in
from beastbar.reference.bar import game as plain_game
from beastbar.reference.bar import turn as plain_turn
from beastcore.bar import playouts
from beastcore.bar.game import Game, deal
from beastcore.bar.tallies.records import Records
from beastcore.support.halt import Halt
from support import RULES


@pytest.mark.parametrize("rules", [RULES[0], RULES[3]], ids=str)
@pytest.mark.parametrize(("queue_size", "admit"), [(size, n) for size in (3, 4, 5) for n in range(1, size)])
def test_blocks_and_single_games_follow_the_reference(monkeypatch, queue_size, admit, rules):
    monkeypatch.setattr(plain_game, "FULL_QUEUE", queue_size)
    monkeypatch.setattr(plain_turn, "FULL_QUEUE", queue_size)
    monkeypatch.setattr(plain_turn, "ADMITTED", admit)
    setup = encoding.setup(rules, 3)._replace(queue_size=queue_size, admit=admit)
    players = [built_in.compiled(spec, setup) for spec in ("random", "greedy", "learned")]
    tally = Records(setup, ("decks", "moves", "turns", "scores", "winners"), 0, 10)
    playouts.play((playouts.Sitting(setup, players),), (tally,), 1, 0, 0, 10, Halt())
    for game in range(10):
        record = {name: array[game] for name, array in tally.counts().items()}
        decks = record["decks"][:3].tolist()
        plain, single = (
            plain_game.Game(decks, rules=rules),
            Game(setup, list(map(bytes, decks)), 0, 0, b"", b""),
        )
        for index in record["moves"][: record["turns"]].tolist():
            plain.play(bb.Move.from_index(index))
            single.play(index)
        assert plain.is_over and single.is_over()
        assert plain.scores == single.scores() == tuple(record["scores"][:3])
        assert plain.winners == encoding.unpack_seats(record["winners"])


def test_a_deck_is_the_usual_shuffle_less_the_cards_that_are_out():
    usual, in_play = encoding.setup(bb.Rules(), 2), set(range(2, 12)) - {7}
    setup = usual._replace(species=encoding.pack_species(in_play), deck_size=7)
    tally = Records(setup, ("decks",), 0, 50)
    sitting = playouts.Sitting(setup, [built_in.compiled("random", setup)] * 2)
    playouts.play((sitting,), (tally,), 1, 0, 0, 50, Halt())
    for number, decks in enumerate(tally.counts()["decks"]):
        expected = [[card for card in deck if card in in_play][:7] for deck in deal(usual, 1, number)]
        assert decks.tolist() == list(map(list, deal(setup, 1, number))) == expected
