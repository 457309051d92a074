"""The picture that suits a question's groups."""

from collections.abc import Mapping, Sequence

from beastbar.display.panels import Curves, Heatmap, Intervals, Panel
from beastbar.model.bar.cards import Kind, Kinds
from beastbar.stats.estimates import Estimate

_MOST_SERIES = 4
_MOST_CELLS = 100_000


def group_name(key: int | Kind, is_animal: bool) -> str | int:
    if not is_animal:
        return int(key)
    return str(key) if key else "none"


def panel_for(
    title: str,
    measure: str,
    by: Sequence[str],
    groups: Mapping[tuple[str | int, ...], Estimate],
    is_share: bool,
    kinds: Kinds,
) -> Panel:
    """`groups` are by the names of their keys, in rising order. Without keys there is just one."""
    if () in groups:
        return Intervals(title, ["all moves"], {"": [groups[()]]}, measure, percent=is_share)
    axes = [list(dict.fromkeys(names)) for names in zip(*groups, strict=True)]
    axes = [sorted(names, key=lambda name: _number(name, kinds)) for names in axes]
    if len(by) == 2 and min(map(len, axes)) > _MOST_SERIES and len(axes[0]) * len(axes[1]) <= _MOST_CELLS:
        cells = [[groups.get((row, column)) for column in axes[1]] for row in axes[0]]
        return Heatmap(title, list(map(str, axes[0])), list(map(str, axes[1])), cells, by[0], by[1], is_share)

    # The key with more values runs along the picture, and the other makes the series.
    along = int(len(by) == 2 and len(axes[1]) > len(axes[0]))
    series: dict[str, dict[str | int, Estimate]] = {}
    for names, estimate in groups.items():
        label = f"{by[1 - along]}: {names[1 - along]}" if len(by) == 2 else ""
        series.setdefault(label, {})[names[along]] = estimate
    if isinstance(axes[along][0], str) or len(axes[along]) <= _MOST_SERIES:
        rows = {label: [found.get(name) for name in axes[along]] for label, found in series.items()}
        return Intervals(title, list(map(str, axes[along])), rows, measure, side=by[along], percent=is_share)
    points = {label: {int(name): value for name, value in found.items()} for label, found in series.items()}
    return Curves(title, points, by[along], measure, percent=is_share)


def _number(name: str | int, kinds: Kinds) -> int:
    if isinstance(name, int):
        return name
    return 0 if name == "none" else kinds.by_name[name].strength
