"""A chart in any layout is read as it was meant, or refused. It is never read as another chart."""

import itertools
import random

import beastbar as bb
from beastbar import arena

NAMES = ["Tiger", "Lion", "Grey wolf", "Löwe", "Okapi", "Yeti", "King cobra", "Bär", "Quokka"]
HEADINGS = ["Total", "Notes", "No.", "Alter", "Paws", "Fights won", "Punkte", "kg", "Danger", "Lion score"]


def generated(rng):
    """The chart, and its text."""
    names = rng.sample(NAMES, rng.randint(2, 6))
    size, half = len(names), rng.choice(["both", "upper", "lower"])
    cells = [[15] * size for _ in names]
    for left, top in itertools.combinations(range(size), 2):
        cells[left][top] = rng.randint(0, 30)
        cells[top][left] = 30 - cells[left][top]
    diagonal = rng.choice(["", "", "-", "x", "15", "0"])

    def cell(left, top):
        is_typed = half == "both" or (half == "upper") == (left < top)
        return diagonal if left == top else str(cells[left][top]) if is_typed else ""

    rows = [[names[left], *(cell(left, top) for top in range(size))] for left in range(size)]
    if half != "both" and size > 2 and rng.random() < 0.4:
        del rows[-1 if half == "upper" else 0]
    rows.insert(0, [rng.choice(["", "Animal"]), *names])
    for heading in rng.sample(HEADINGS, rng.choice([0, 1, 1, 2])):
        place = rng.choice([1, len(rows[0])])
        fill = rng.choice([lambda: rng.randint(0, 30), lambda: rng.randint(1, 900), lambda: "from the box"])
        for row in rows:
            row.insert(place, heading if row is rows[0] else str(fill()))
    return arena.Chart(names, cells), "\n".join(map(rng.choice(",;\t").join, rows))


def test_no_chart_is_misread(tmp_path):
    rng, path, read = random.Random(1), tmp_path / "chart.csv", 0
    for _ in range(4000):
        chart, text = generated(rng)
        path.write_text(text, encoding="utf-8")
        try:
            assert arena.Chart.load(path) == chart, text
        except bb.ParseError:
            continue
        read += 1
    assert read > 2000
