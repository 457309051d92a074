"""The sentences that open each section of the report.

They claim only what the intervals show for every player that counts.
"""

from collections.abc import Mapping

from beastbar.bar.analysis.studies.comparison import ComparedStudy, measures_of, players_of
from beastbar.bar.analysis.studies.conclusions import NO, YES, Measure, conclude, in_words, judges_among
from beastbar.display.text import listed


def _figures(measures: Mapping[str, Measure], row: str) -> str:
    def figure(measure: Measure) -> str:
        mean = measure.rows[row].mean
        return f"{100 * mean:+.1f} points" if measure.even == 0 else f"{mean:.1%}"

    return listed([f"{figure(measure)} for {name}" for name, measure in measures.items()])


def answer(study: ComparedStudy) -> list[str]:
    """Paragraphs on what holds, what depends on the player, and what these games leave open."""
    judges = judges_among(list(players_of(study)))
    said: dict[str, list[str]] = {"holds": [], "differs": [], "unsettled": []}
    for by_player in measures_of(study).values():
        measures = {name: by_player[name] for name in judges}
        for rows, found in conclude(measures):
            yes, no = ([name for name in judges if found.by_player.get(name) == word] for word in (YES, NO))
            detail = ""
            if found.verdict == "differs":
                detail = f" (true for {listed(yes)}, false for {listed(no)})"
            elif found.verdict == "unsettled" and yes:
                detail = f" (shown only for {listed(yes)})"
            elif len(rows) == 1:
                detail = f" ({_figures(measures, rows[0])})"
            said[found.verdict].append(f"{found.text}{detail}.")
    leads = {
        "holds": f"These hold for {in_words(judges)}.",
        "differs": "These depend on the player.",
        "unsettled": "These are not settled.",
    }
    return [" ".join([leads[key], *each] if study.others else each) for key, each in said.items() if each]
