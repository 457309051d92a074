"""Makes "How to win": the shipped rules, and their tables and pictures in the manual.

It reads the three lists in examples/. `beastbar discover --seed 1` found them, with `--deals 30M` for two
players, 9M for three and 1.7M for four.
"""

import dataclasses
import json
from pathlib import Path

import beastbar as bb
from beastbar.bar.coach.thumb import shipped
from beastbar.bar.coach.thumb.lapses import decisions_of, shares_at_a_glance
from beastbar.bar.pictures.drawings import example_svg
from beastbar.hosting.practice import example_in_words

DOCS = Path(__file__).parent.parent / "docs"
OPPONENTS = {"greedy": 100_000, "learned": 100_000, "strong": 15_000}  # Each has its number of deals.
METHOD = """## Method

[`discover`](strategies.md#rules-of-thumb) found the lists against `learned`, so the other two columns check
them. They are in `examples/`, as `thumb_two.strategy` and so on. `python benches/how_to_win.py` makes this
page, with 100,000 deals for the first two columns and 15,000 for `strong`. A figure is good to about half a
point, so a rule that is worth less than that may be worth nothing.
"""
NUMBERS = {2: "two", 3: "three", 4: "four"}


def score(formulas, opponent, players):
    strategy = bb.Strategy("\n".join(formulas))
    return bb.compare(strategy, opponent, players=players, deals=OPPONENTS[opponent], seed=2026).score.mean


def example(formulas, line, views):
    """A position in which this line alone picks the move, and clearly does well by it."""
    so_far, found = bb.Strategy("\n".join(formulas[: line + 1])), []
    for view in views:
        (move, values), *others = so_far.explain(view, seed=0).items()
        rivals = [other for other, theirs in others if theirs[:line] == values[:line]]
        if rivals and others[0][1] != values:
            shares = shares_at_a_glance(view)
            if shares[move] == max(shares.values()):
                rival = max(rivals, key=shares.get)
                found.append((shares[move] - shares[rival], view.code, str(move), str(rival)))
    return sorted(found)[len(found) * 9 // 10][1:]


def section(players):
    """The rules for one size of table, and the manual's text on them."""
    strategy = bb.Strategy.load(DOCS.parent / "examples" / f"thumb_{NUMBERS[players]}.strategy")
    formulas, sentences = zip(*(line.split("  # ") for line in strategy.text.splitlines()), strict=True)
    scores = {opponent: score(formulas, opponent, players) for opponent in OPPONENTS}
    decisions = decisions_of(strategy, bb.policy("learned"), players, bb.Rules(), 200 * players, seed=1)
    views = [view for view, _ in decisions if view.seat == 0 and len(view.hand) == 4 and len(view.queue) > 1]
    rules, rows, pictures = [], [], []
    for line, (sentence, formula) in enumerate(zip(sentences, formulas, strict=True)):
        without = formulas[:line] + formulas[line + 1 :]
        worth = {opponent: scores[opponent] - score(without, opponent, players) for opponent in OPPONENTS}
        rules.append(
            rule := shipped.Rule(
                sentence, formula, round(worth["learned"], 4), *example(formulas, line, views)
            )
        )
        rows.append(
            f"| {line + 1}. {sentence} | {' | '.join(f'{100 * each:.1f}' for each in worth.values())} |"
        )
        view, name = bb.View.from_code(rule.example), f"how-to-win/{players}-{line + 1}.svg"
        words = f"Rule {line + 1}. {sentence} {example_in_words(rule)}"
        picture = example_svg(
            view.queue, view.rules.queue_size, [bb.Card(each, 0) for each in view.hand], words
        )
        (DOCS / name).write_text(picture, encoding="utf-8")
        pictures.append(f"![{words}]({name})")
    whole = " | ".join(f"{each:.1%}" for each in scores.values())
    table = [
        "| Rule, and the points lost without it | Against `greedy` | `learned` | `strong` |",
        "|---|---|---|---|",
        *rows,
        f"| The whole list wins, where an even share is {1 / players:.0%} | {whole} |",
    ]
    return rules, "\n\n".join([f"## {NUMBERS[players].title()} players", "\n".join(table), *pictures])


if __name__ == "__main__":
    (DOCS / "how-to-win").mkdir(exist_ok=True)
    made = {players: section(players) for players in NUMBERS}
    stored = {players: list(map(dataclasses.asdict, rules)) for players, (rules, _) in made.items()}
    shipped.FILE.write_text(json.dumps(stored, indent=2) + "\n", encoding="utf-8")
    page = DOCS / "how-to-win.md"
    introduction = page.read_text(encoding="utf-8").partition("## Two players")[0]
    page.write_text(
        introduction + "\n\n".join([*(text for _, text in made.values()), METHOD]), encoding="utf-8"
    )
