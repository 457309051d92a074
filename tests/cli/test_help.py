import shlex

import pytest
import typer
from typer.testing import CliRunner

from beastbar.cli.app import app
from surface import commands


@pytest.mark.parametrize("name", commands())
@pytest.mark.slow
def test_help_is_whole_and_has_an_example_that_parses(name):
    words, command = name.split()[1:], typer.main.get_command(app)
    text = CliRunner().invoke(app, [*words, "--help"]).output
    for word in words:
        command = command.commands[word]
    assert "list[" not in text
    if hasattr(command, "commands"):
        assert "..." not in text.partition("Commands:")[2]
    else:
        example = shlex.split(text.partition("Example:")[2])
        assert example[: len(words) + 1] == name.split()
        command.make_context(name, example[len(words) + 1 :])


def test_completion_is_offered():
    assert "--install-completion" in CliRunner().invoke(app, ["--help"]).output
