"""An object's form as a picture."""

from abc import abstractmethod

from beastbar.common.hints import Axes, Figure
from beastbar.display.panels import Panel
from beastbar.display.shown import Shown


class Plotted(Shown):
    """Draws itself too."""

    @abstractmethod
    def _panels(self) -> list[Panel]: ...

    def plot(self, *, ax: Axes | None = None) -> Figure:
        """Draw the result with its intervals, and return the matplotlib figure. It needs the report extra.

        Parameters
        ----------
        ax : matplotlib.axes.Axes, optional
            Where to draw a result that is one chart. By default a new figure is made, which pyplot does not
            know: save it with its ``savefig``, or let a notebook show it.

        Raises
        ------
        ValueError
            If `ax` is given for a study, which is several charts.
        """
        from beastbar.display import figures  # here, because it needs an extra

        panels = self._panels()
        if ax is None:
            return figures.figure_of(panels)
        if len(panels) > 1:
            raise ValueError(f"this result is {len(panels)} charts, so it takes no ax")
        figures.draw(ax, panels[0])
        return ax.figure.figure


def panels_of(result: Plotted) -> list[Panel]:
    """The charts of a result's `plot`."""
    return result._panels()
