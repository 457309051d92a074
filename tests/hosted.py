"""Games with people in them, for the tests of hosting and of the server."""

import contextlib
from dataclasses import replace

import beastbar as bb
from beastbar.hosting import arena, bar

COLOURS = ["red", "blue", "green", "yellow"]


def bar_host(*seats, rules=None, seed=7, **table):
    seats = bar.as_seats(seats)
    record = bar.new_record(seats, COLOURS[: len(seats)], rules or bb.Rules(), seed)
    return bar.BarHost(replace(record, **table), seats)


def arena_host(*seats, chart=None, seed=3, **rules):
    seats = arena.as_seats(seats)
    record = arena.new_record(seats, chart or bb.arena.Chart.sample(), bb.arena.Rules(**rules), seed)
    return arena.ArenaHost(record, seats)


def play_on(host, moves=100_000, pick=0):
    while moves and (seat := host.waits_for) is not None:
        choose = host.policy_move()
        host.play(seat, choose() if choose else host.view(seat).legal_moves()[pick])
        moves -= 1


@contextlib.contextmanager
def unwritable(path):
    """A folder takes the file's place for a while, which stops even root from writing it."""
    path.unlink()
    path.mkdir()
    yield
    path.rmdir()


def bust(path):
    """Save a long session whose only person has just lost every chip."""
    host = arena_host("person", *["tight"] * 4, purse=500, max_hands=1000)
    while not host.people_are_out:
        view, choose = host.view(0), host.policy_move()
        own = f"raise:{view.amounts('raise')[-1]}" if view.amounts("raise") else None
        host.play(host.waits_for, choose() if choose else own or view.legal_moves()[-1])
    assert host.waits_for is not None
    host.record.write(path)
