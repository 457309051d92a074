import pytest
import typer
from typer.testing import CliRunner

from beastbar.cli.app import app
from beastbar.cli.parsing import StrictCommand


def leaves(command):
    if not hasattr(command, "commands"):
        return [command]
    return [leaf for child in command.commands.values() for leaf in leaves(child)]


def test_every_command_is_strict():
    assert all(isinstance(command, StrictCommand) for command in leaves(typer.main.get_command(app)))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("advise --drain a --drain=b", "--drain is given twice, as 'a' and as 'b'"),
        ("report -oa.html --output b.html", "--output is given twice"),
        ("study animals --games 5 --deals 6", "--games is given twice"),
        ("arena odds --mirrored --no-mirrored", "--mirrored and --no-mirrored"),
    ],
)
def test_two_values_for_one_option_are_refused(arguments, message):
    run = CliRunner().invoke(app, arguments)
    assert run.exit_code == 2 and message in run.output


def test_a_repeated_value_and_a_list_are_taken():
    small = typer.Typer()

    @small.command(cls=StrictCommand)
    def echo(tag: list[str] | None = None, seed: int = 0, loud: bool = False):
        print(tag, seed, loud)

    run = CliRunner().invoke(small, "--tag a --tag b --seed 1 --seed 1 --loud --loud")
    assert run.output == "['a', 'b'] 1 True\n"
