import contextlib
import io
import json
import os
import random
import signal
import subprocess
import sys
import warnings
from pathlib import Path

import pytest
from hypothesis import strategies as st

import beastbar as bb
from beastbar import cli, reference
from beastbar.bar.networks.learning import Trainer
from beastbar.bar.policies import built_in, strategy
from beastcore.bar.kernel import selection
from beastcore.support.halt import Halt

HERE = Path(__file__).parent
CUSTOM = {species: (37 * species) % 101 for species in bb.Species}
DOORS = [(size, admit) for size in (3, 4, 5) for admit in range(1, size)]
RULES = [
    bb.Rules(),
    bb.Rules(scoring="points"),
    bb.Rules(scoring=CUSTOM, hand_size=1),
    bb.Rules(scoring=dict.fromkeys(bb.Species, 100), hand_size=12),
    bb.Rules(scoring=dict.fromkeys(bb.Species, 0), hand_size=7),
    bb.Rules(species=[1, 2, 3, 5, 6, 8, 10, 11, 12], set_aside=2, queue_size=4, admit=1, hand_size=3),
]


@st.composite
def any_rules(draw):
    """With decks long enough for two players to open the door."""
    points = st.fixed_dictionaries(dict.fromkeys(bb.Species, st.integers(0, 100)))
    size, admit = draw(st.just((5, 2)) | st.sampled_from(DOORS))
    species = draw(
        st.just(tuple(bb.Species)) | st.lists(st.sampled_from(bb.Species), min_size=3, unique=True)
    )
    return bb.Rules(
        scoring=draw(st.sampled_from(["count", "points"]) | points),
        hand_size=draw(st.integers(1, 12)),
        species=species,
        set_aside=draw(st.just(0) | st.integers(0, len(species) - (size + 1) // 2)),
        queue_size=size,
        admit=admit,
    )


def cases(name):
    return [json.loads(line) for line in (HERE / "data" / "cases" / f"{name}.jsonl").read_text().splitlines()]


def records(job, games):
    """The core's record of each game, as a dict."""
    found = job.records(("first", "turns", "winners", "scores", "decks", "moves"), 0, games, Halt())
    return [dict(zip(found, game, strict=True)) for game in zip(*found.values(), strict=True)]


def cards(pairs):
    return tuple(bb.Card(*pair) for pair in pairs)


def random_game(moves=48, *, seed=0, **options):
    game, rng = bb.Game(seed=seed, **options), random.Random(seed)
    while len(game.history) < moves and not game.is_over:
        game.play(rng.choice(game.legal_moves()))
    return game


def on_reference(game):
    twin = reference.Game.from_decks(game.decks, first=game.first, rules=game.rules)
    for move in game.history:
        twin.play(move)
    return twin


def starts(players, rules=None):
    """One of each kind of position to start from."""
    game = random_game(2 * players + 3, seed=players, players=players, first=1, rules=rules)
    view = game.view(game.to_move)
    zones = {
        name: getattr(view, name)
        for name in ("players", "seat", "hand", "queue", "bar", "drain", "set_aside", "rules")
    }
    typed = bb.View.from_position(**zones)
    later = typed.sample(1)
    later.play(later.legal_moves()[-1])
    waiting = game.view((game.to_move + 1) % players)
    return {"view": view, "waiting view": waiting, "game": game, "typed": typed, "game from typed": later}


def share(game, seat):
    return (seat in game.winners) / len(game.winners)


def first_move(view, rng):
    return view.legal_moves()[0]


def any_move(view, rng):
    moves = view.legal_moves()
    return moves[rng.integers(len(moves))]


def marks_its_turn(path, view, rng):
    path.touch()
    return view.legal_moves()[0]


def refuse_to_train():
    """For a worker."""
    Trainer.take_steps = None
    os.environ["BEASTBAR_CACHE"] = os.devnull


def python(*arguments, cwd=None, **environment):
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        capture_output=True,
        text=True,
        env={**os.environ, **environment},
        cwd=cwd,
        timeout=120,
    )


def command(*arguments, cwd=".", **environment):
    """Run it in this process, unless it needs another environment."""
    if environment:
        return python("-m", "beastbar", *arguments, cwd=cwd, **environment)
    out, errors = io.StringIO(), io.StringIO()
    with pytest.MonkeyPatch.context() as patch, warnings.catch_warnings(), pytest.raises(SystemExit) as end:
        for name, value in {
            "argv": ["beastbar", *map(str, arguments)],
            "stdout": out,
            "stderr": errors,
        }.items():
            patch.setattr(sys, name, value)
        patch.setattr(sys, "path", sys.path.copy())
        patch.setattr(signal, "signal", lambda number, handler: None)
        patch.setattr(warnings, "formatwarning", warnings.formatwarning)
        patch.chdir(cwd)
        warnings.simplefilter("default")
        warnings.showwarning = lambda *warning, **_: errors.write(warnings.formatwarning(*warning[:4]))
        cli.main()
    return subprocess.CompletedProcess(arguments, end.value.code or 0, out.getvalue(), errors.getvalue())


# The watcher can run while another thread stays at one call of ours only if that call has let go of the GIL.
_CTRL_C_ONCE_BUSY = """
import signal, sys, threading, time
import beastbar as bb

signal.signal(signal.SIGINT, signal.default_int_handler)

def calls_into_the_core():
    frames = sys._current_frames().values()
    ours = (each for each in frames if each.f_globals.get("__name__", "").startswith("beastbar."))
    return {(each.f_code, each.f_lasti) for each in ours if each.f_code.co_name != "<module>"}

def watch():
    calls, looks = set(), 0
    while looks < 20:
        time.sleep(0.005)
        earlier, calls = calls, calls_into_the_core()
        looks = looks + 1 if earlier & calls else 0
    signal.raise_signal(signal.SIGINT)

def begin():
    threading.Thread(target=watch, daemon=True).start()
"""


def interrupted(code):
    """Runs code that would go on for hours. Ctrl-C comes once it has called `begin` and is in the core."""
    return python("-u", "-c", _CTRL_C_ONCE_BUSY + code)


def forget_players():
    built_in.compiled.cache_clear()
    strategy.compiled.cache_clear()


@contextlib.contextmanager
def using_kernel(name):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(selection, "active", selection.load(name))
        forget_players()
        try:
            yield
        finally:
            forget_players()
