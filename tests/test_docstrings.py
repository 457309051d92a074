"""`help` explains every public name, its examples run, and its annotations can be evaluated."""

import doctest
import inspect
import re
import typing

import gymnasium
import pytest

import beastbar as bb
from support import python
from surface import public_names

NAMES = dict(public_names())
CLASSES = {name: value for name, value in NAMES.items() if inspect.isclass(value)}
# Classes, functions, methods and properties. The other names are fields and constants.
DEFINITIONS = {
    name: value.fget if isinstance(value, property) else value
    for name, value in NAMES.items()
    if inspect.isclass(value)
    or inspect.isfunction(value)
    or inspect.ismethod(value)
    or isinstance(value, property)
}
SPECIAL_METHODS = {
    f"{name}.{method}": getattr(kind, method)
    for name, kind in CLASSES.items()
    for method in ("__init__", "__call__")
    if inspect.isfunction(getattr(kind, method))
}
MAIN_FUNCTIONS = [
    name
    for name, value in NAMES.items()
    if inspect.isfunction(value) and name.rpartition(".")[0] not in CLASSES
]
WITH_EXAMPLES = [name for name, value in DEFINITIONS.items() if ">>>" in (value.__doc__ or "")]


def entries(value, section):
    """The names that one section of a docstring lists and describes."""
    text = inspect.cleandoc(value.__doc__ or "")
    found = re.search(rf"^{section}\n-+\n(.*?)(?=^\w[\w ]*\n-+$|\Z)", text, re.M | re.S)
    heads = re.findall(r"^(\w[\w, ]*?)(?: :.*)?\n +\S", found[1] if found else "", re.M)
    return {name for head in heads for name in head.split(", ")}


def test_every_definition_has_its_own_docstring():
    def is_written(value):
        # A dataclass without a docstring is given its signature as one.
        return value.__doc__ and not value.__doc__.startswith(f"{value.__name__}(")

    assert [name for name, value in DEFINITIONS.items() if not is_written(value)] == []


@pytest.mark.parametrize("name", CLASSES)
def test_a_class_describes_its_fields(name):
    ours = [base for base in CLASSES[name].__mro__ if base.__module__.startswith("beastbar")]
    fields = {field for base in ours for field in inspect.get_annotations(base) if not field.startswith("_")}
    assert fields <= entries(CLASSES[name], "Attributes") | entries(CLASSES[name], "Parameters")


@pytest.mark.parametrize("name", MAIN_FUNCTIONS)
def test_a_main_function_explains_each_parameter_and_has_an_example(name):
    assert entries(NAMES[name], "Parameters") == set(inspect.signature(NAMES[name]).parameters)
    assert name in WITH_EXAMPLES


@pytest.mark.parametrize("name", WITH_EXAMPLES)
def test_an_example_runs_as_it_stands(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = doctest.DocTestParser().get_doctest(DEFINITIONS[name].__doc__, {}, name, None, 0)
    outcome = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE).run(examples)
    assert outcome.attempted and not outcome.failed


def test_signatures_show_short_type_names():
    faults = {}
    for name, value in (DEFINITIONS | SPECIAL_METHODS).items():
        if inspect.isclass(value) and issubclass(value, Exception):
            continue  # these have no signature
        if path := re.search(
            r"\b(beastbar|beastcore|collections|numpy)\.[\w.]+", str(inspect.signature(value))
        ):
            faults[name] = path[0]
    assert faults == {}
    assert "PolicyLike | Iterable[PolicyLike]" in str(inspect.signature(bb.balance_study))


def test_annotations_can_be_evaluated():
    faults = {}
    for name, value in (DEFINITIONS | SPECIAL_METHODS).items():
        try:
            if inspect.isclass(value) and issubclass(value, gymnasium.Env | gymnasium.vector.VectorEnv):
                # get_type_hints fails on Gymnasium's own base classes, so evaluate only what we add.
                inspect.get_annotations(value, eval_str=True)
            else:
                typing.get_type_hints(value)
        except NameError as error:
            faults[name] = str(error)
    assert faults == {}


def test_a_first_game_does_not_load_numpy():
    run = python(
        "-c",
        "import sys, beastbar as bb; game = bb.Game(seed=1); game.play(game.legal_moves()[0]); "
        "print('numpy' in sys.modules)",
    )
    assert run.stdout.strip() == "False", run.stderr


def test_the_subpackages_are_attributes_that_a_star_import_leaves_out():
    run = python("-c", "import beastbar as bb; print(bb.reference.__name__, bb.arena.__name__)")
    assert run.stdout.split() == ["beastbar.reference", "beastbar.arena"], run.stderr
    assert set(dir(bb)) >= set(bb.__all__)
    assert not {"arena", "reference"} & set(bb.__all__)
