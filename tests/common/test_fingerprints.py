"""An edited policy gets another fingerprint, and an unchanged one keeps its own."""

import ast
import functools
import json
import linecache
import sys
import threading

import pytest

import beastbar as bb
from beastbar import arena
from beastbar.cli.policy_files import FilePolicy
from beastbar.common.fingerprints import fingerprint_of
from beastbar.common.sources import source_of
from support import first_move, python

IMPORTS = """
import collections, dataclasses, enum, functools, pathlib, random, re, threading
import numpy as np
from random import choice
"""
# Each defines `play`, and is edited by putting another digit in the place of @@.
POLICIES = {
    "body": "def play(view, rng):\n return f'{view!r:>{rng}}', [@@ for _ in view]",
    "call": "class P:\n def __call__(self, view, rng): return @@\nplay = P()",
    "base": "class B:\n def pick(self): return @@\n"
    "class P(B):\n def __call__(self, view, rng): return super().pick()\nplay = P()",
    "class attribute": "class P:\n k = @@\n def __call__(self, view, rng): return self.k\nplay = P()",
    "property": "class P:\n @property\n def k(self): return @@\n"
    " @functools.cached_property\n def j(self): return 0\n"
    " @staticmethod\n def __call__(view, rng): return 0\nplay = P()",
    "method": "class P:\n def pick(self, view, rng): return self.k\n"
    "p = P(); p.k, p.me, p.lock = @@, p, threading.Lock(); play = p.pick",
    "dataclass": "@dataclasses.dataclass(frozen=True, slots=True)\n"
    "class P:\n k: int\n def __call__(self, view, rng): return self.k\nplay = P(@@)",
    "default": "def play(view, rng, k={'a': [@@]}): return k",
    "keyword": "def play(view, rng, *, k=@@): return k",
    "set": "def play(view, rng): return view in {'lion', 'seal', 'zebra', '@@'}",
    "set of values": "S = {'lion', 'seal', ('zebra', frozenset('abc@@'))}\ndef play(view, rng): return S",
    "closure": "def make(k):\n return lambda view, rng: k\nplay = make(@@)",
    "decorated": "def deco(f):\n @functools.wraps(f)\n def inner(*a): return f(*a)\n return inner\n"
    "@deco\ndef play(view, rng): return @@",
    "cached": "@functools.cache\ndef helper(): return @@\ndef play(view, rng): return helper()",
    "partial": "def f(k, view, rng): return @@\nplay = functools.partial(f, 0)",
    "in a partial": "def f(view, rng, inner): return inner(view, rng)\n"
    "play = functools.partial(f, inner=lambda view, rng: @@)",
    "two on a line": "play = [lambda view, rng: 1, lambda view, rng: 2, lambda v, r: lambda: 3][@@]",
    "array": "W = np.zeros(5000); W[2500] = @@\ndef play(view, rng): return np.argmax(W), choice(view)",
    "recursive": "K = @@\ndef play(view, rng): return play(view, K)",
    "library values": "class E(enum.Enum):\n A = @@\nT = collections.namedtuple('T', 'a')\n"
    "V = T(E.A), pathlib.Path('a/b'), re.compile('a'), collections.Counter('aab'), random.Random(1)\n"
    "def play(view, rng): return V",
}


def text_of(kind, digit):
    return IMPORTS + POLICIES[kind].replace("@@", str(digit)) + "\n"


def from_file(text, folder):
    path = folder / f"policy{len(list(folder.iterdir()))}.py"
    path.write_text(text)
    exec(compile(text, path, "exec"), members := {"__name__": path.stem})
    return members["play"]


def from_cell(text, folder):
    """As IPython runs a cell: its text is in linecache, and each statement is compiled by itself."""
    name, members = f"<cell-{len(linecache.cache)}>", {"__name__": "__main__"}
    linecache.cache[name] = len(text), None, text.splitlines(keepends=True), name
    for statement in ast.parse(text).body:
        exec(compile(ast.Module([statement], []), name, "exec"), members)
    return members["play"]


def without_source(text, folder):
    exec(text, members := {"__name__": "__main__"})
    return members["play"]


@pytest.mark.parametrize("define", [from_file, from_cell, without_source])
@pytest.mark.parametrize("kind", POLICIES)
def test_only_an_edit_changes_the_fingerprint(kind, define, tmp_path):
    texts = text_of(kind, 0), "# moved down\n" + text_of(kind, 0), text_of(kind, 1)
    first, moved, edited = (fingerprint_of(define(text, tmp_path)) for text in texts)
    assert first == moved != edited


def test_the_fingerprint_is_the_same_in_other_processes_and_comes_from_the_source(tmp_path):
    """Nothing of the bytecode may count, since that differs between versions of Python."""
    program = "from beastbar.common import fingerprints\ndel fingerprints._bytecode\n"
    for kind in POLICIES:
        program += text_of(kind, 0) + "print(fingerprints.fingerprint_of(play))\n"
    expected = [fingerprint_of(from_cell(text_of(kind, 0), tmp_path)) for kind in POLICIES]
    (tmp_path / "program.py").write_text(program)
    assert python("-c", program, "argument", PYTHONHASHSEED="1").stdout.split() == expected
    assert python(tmp_path / "program.py", PYTHONHASHSEED="2").stdout.split() == expected


def test_text_that_was_edited_after_it_ran_is_not_taken_for_the_running_code(tmp_path):
    running = from_file(text_of("body", 0), tmp_path)
    (tmp_path / "policy0.py").write_text(text_of("body", 11))
    assert source_of(running.__code__) is None
    assert fingerprint_of(running) != fingerprint_of(from_file(text_of("body", 11), tmp_path))


def test_a_policy_file_is_recognised_with_its_neighbours(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path[:])
    (tmp_path / "next_door.py").write_text("K = 0")
    (tmp_path / "latecomer.py").write_text("raise SystemExit")
    path = tmp_path / "mine.py"
    text = "import next_door\ndef play(view, rng):\n import latecomer\n return getattr(next_door, 'K')\n"
    path.write_text(text)
    found = [fingerprint_of(FilePolicy(f"{path}:play")) for _ in range(2)]
    neighbour = sys.modules.pop("next_door")
    monkeypatch.setitem(sys.modules, "next_door", neighbour)
    for edit in (
        lambda: setattr(neighbour, "K", 1),
        lambda: (tmp_path / "latecomer.py").write_text("raise SystemError"),
        lambda: path.write_text(text + "OTHER = 1\n"),
    ):
        edit()
        found.append(fingerprint_of(FilePolicy(f"{path}:play")))
    assert found[0] == found[1] and len(set(found)) == 4


def nth_move(view, rng, *, n):
    return view.legal_moves()[n]


def nth_action(observations, masks, rng, *, n):
    return [mask.nonzero()[0][n] for mask in masks]


@pytest.mark.parametrize(
    "run",
    [
        lambda n, **how: bb.simulate([functools.partial(nth_move, n=n), "random"], games=2, **how),
        lambda n, **how: bb.compare(
            bb.BatchPolicy(functools.partial(nth_action, n=n)), "random", deals=2, **how
        ),
        lambda n, **how: arena.simulate([functools.partial(nth_move, n=n), "tight"], hands=2, **how),
    ],
)
def test_a_checkpoint_resumes_only_with_its_own_policy(run, tmp_path):
    path = tmp_path / "run.json"
    result, stored = run(0, checkpoint=path), json.loads(path.read_text())
    with pytest.raises(ValueError, match="code of a policy or a value that it uses has changed"):
        run(-1, checkpoint=path)
    assert json.loads(path.read_text()) == stored
    assert run(0, checkpoint=path) == result


def test_only_a_run_with_a_checkpoint_takes_a_fingerprint(tmp_path):
    chain = threading.Lock()
    for _ in range(2000):
        chain = [chain]

    def deep(view, rng, held=chain):
        return first_move(view, rng)

    assert bb.simulate([deep, "random"], games=1).games == arena.simulate([deep, "tight"], hands=1).hands == 1
    with pytest.raises(ValueError, match="nested too deeply"):
        bb.simulate([deep, "random"], games=1, checkpoint=tmp_path / "run.json")
