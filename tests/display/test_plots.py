import pytest
from matplotlib.figure import Figure

import beastbar as bb
from beastbar import arena
from beastbar.display.figures import rendered
from support import command

pytestmark = pytest.mark.filterwarnings("error")
ODD = bb.Strategy("k = 1; k * card", name="$\\nonsense$ <b>\x1b")
RUN = {"seed": 1, "threads": 1}
ONE_CHART = {
    "simulate": lambda: bb.simulate([ODD, "random"], games=1, **RUN),
    "compare": lambda: bb.compare(ODD, "random", deals=20, **RUN),
    "tournament": lambda: bb.tournament([ODD, "random", "learned"], deals=5, **RUN),
    "tune": lambda: bb.tune(ODD, "random", ranges={"k": (-1, 1)}, deals=1000, **RUN),
    "rollouts": lambda: bb.rollouts(bb.Game(seed=1), games=20, **RUN),
    "query": lambda: bb.query("random", "lead", games=1, **RUN),
    "nothing passes": lambda: bb.query("random", "won", where="0", by="card", games=5, **RUN),
    "by animal": lambda: bb.query("random", "won", by=("seat", "at(1)"), games=3, **RUN),
    "by number": lambda: bb.query("random", "lead", by="turn", games=1, **RUN),
    "by two": lambda: bb.query("random", "lead", by=("card", "turn"), games=2, **RUN),
    "arena hands": lambda: arena.simulate(["tight", "random"], hands=20, **RUN),
    "arena sessions": lambda: arena.simulate(["tight", "random"], sessions=2, **RUN),
}
STUDIES = {
    "animals": lambda: bb.animal_study("random", games=2, **RUN),
    "openings": lambda: bb.opening_study("random", deals=2, **RUN),
    "balance": lambda: bb.balance_study("random", games=9, versus=bb.Rules(), **RUN),
}


@pytest.mark.parametrize("kind", ONE_CHART | STUDIES)
def test_every_result_gives_a_titled_and_labelled_figure(kind):
    result = (ONE_CHART | STUDIES)[kind]()
    figure, mine = result.plot(), Figure().subplots()
    assert all(
        axes.get_title() and axes.get_xlabel() for axes in figure.axes if axes.get_label() != "<colorbar>"
    )
    assert b"\x1b" not in rendered(
        figure, "svg"
    )  # and a name with dollar signs was not taken for mathematics
    if kind in STUDIES:
        with pytest.raises(ValueError, match="takes no ax"):
            result.plot(ax=mine)
    else:
        assert result.plot(ax=mine) is mine.figure and mine.get_title()


def test_the_bars_are_the_intervals():
    result = bb.simulate(["greedy", "random"], games=500, seed=1)
    (bars,) = result.plot().axes[0].collections
    ends = [end for segment in bars.get_segments() for end in segment[:, 0]]
    assert ends == pytest.approx([end for share in result.win_share for end in (share.low, share.high)])


@pytest.mark.slow
def test_a_command_draws_its_result_and_refuses_a_bad_file_before_the_work(tmp_path):
    assert command("simulate", "random", "random", "--games", 9, "--plot", tmp_path / "a.png").returncode == 0
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")
    run = command("query", "--measure", "won", "--games", "1T", "--plot", tmp_path / "a.txt")
    assert run.returncode == 2 and "must end in .png" in run.stderr


def test_a_small_run_still_fills_its_map():
    (image,) = bb.query("random", "won", by=("turn", "card"), games=100, seed=1).plot().axes[0].images
    assert image.get_array().count() > 100
