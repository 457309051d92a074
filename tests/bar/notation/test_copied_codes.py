import pytest

from support import command, random_game


@pytest.mark.parametrize("start", ["", "http://127.0.0.1:8765/?key=secret#/analyse/"])
def test_the_command_takes_a_code_as_the_page_copies_it(start):
    run = command("advise", f"{start}{random_game(20).view(0).code}/green/blue", "--seed", 1)
    assert "Moves for green" in run.stdout
