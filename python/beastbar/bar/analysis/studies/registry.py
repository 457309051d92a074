"""The one list of studies. The `study` command and `load_checkpoint` both read it."""

from collections.abc import Callable
from dataclasses import dataclass

from beastbar.bar.analysis.studies import animals, balance, decks, openings
from beastbar.runs.checkpoints import Settings, Totals
from beastbar.runs.results import Result


@dataclass(frozen=True)
class Study:
    """How to run a study, and how to read its checkpoint."""

    run: Callable[..., Result]
    summarise: Callable[[Settings, Totals], Result]
    size_option: str  # the name under which `run` takes the number of games or deals
    compares_rules: bool = False  # `run` takes `versus`
    compares_players: bool = True  # `run` takes `also`


# By the topic on the command line, which is also the "kind" of run that a checkpoint names.
STUDIES = {
    "animals": Study(animals.animal_study, animals.summarise, "games"),
    "openings": Study(openings.opening_study, openings.summarise, "deals"),
    "balance": Study(balance.balance_study, balance.summarise, "games", compares_rules=True),
    "decks": Study(decks.deck_study, decks.summarise, "deals", compares_players=False),
}
