import itertools
import json

import pytest

import beastbar as bb
from beastbar import arena
from beastbar.bar.notation.followed_games import FollowedGame
from beastbar.common.plain import plain
from beastbar.hosting import arena as arena_hosting
from beastbar.hosting.arena_sessions import Session
from beastbar.hosting.autosaves import Autosave
from beastbar.hosting.bar import BarHost
from beastbar.hosting.following import Follower

COLOURS = ["red", "blue", "green"]


@pytest.fixture
def autosave(tmp_path):
    saver = Autosave(tmp_path / "game-{}.json")
    yield saver
    saver.close()


def names_in(folder):
    return sorted(path.name for path in folder.glob("*.json"))


def play_on(host, moves=1000, pick=0):
    while moves and (seat := host.waits_for) is not None:
        choose = host.policy_move()
        host.play(seat, choose() if choose else host.view(seat).legal_moves()[pick])
        moves -= 1


@pytest.mark.parametrize("seat", [None, 0, 1])
def test_a_scene_does_not_depend_on_hidden_cards(tmp_path, seat):
    game = bb.simulate(["random"] * 3, games=1, seed=1).game(0)
    while len(game.history) > 10:
        game.undo()
    twins = [game.view(seat or 0).sample(seed) for seed in range(4)]
    if seat is None:
        twins.append(game.view(2).sample(1))
    hosts = [
        BarHost(["person"] * 3, COLOURS, game.rules, seed, Autosave(tmp_path / "{}"), twin)
        for seed, twin in enumerate(twins)
    ]
    assert len({json.dumps(plain([host.scene(seat), host.steps, host.seed])) for host in hosts}) == 1


def test_a_game_is_saved_after_every_move_and_its_seed_told_at_the_end(autosave):
    host = BarHost(["person", "greedy"], COLOURS[:2], bb.Rules(), 7, autosave)
    while host.waits_for is not None:
        assert host.seed is None
        play_on(host, 1)
        assert bb.Game.load(autosave.path).history == host.view(0).history
    assert host.seed == 7 and host.recording([]).views[1][0] == bb.Game(seed=7).view(1)
    first = autosave.path
    host.rematch()
    assert (host.waits_for, sum(host.wins), host.seed) == (1, 1, None) and bb.Game.load(first).is_over


def test_only_the_seat_to_move_may_play(autosave):
    host = BarHost(["person"] * 2, COLOURS[:2], bb.Rules(), 7, autosave)
    for seat in (1, None):
        with pytest.raises(bb.IllegalMoveError, match="not your turn"):
            host.play(seat, host.view(0).legal_moves()[0])
    for refused in (host.rematch, host.undo):
        with pytest.raises(ValueError, match=r"not over|no move"):
            refused()


def test_a_shared_screen_shows_a_hand_only_to_who_asked(autosave):
    host = BarHost(["person", "random", "person"], COLOURS, bb.Rules(set_aside=1), 7, autosave)
    for seat in (0, 2):
        assert (host.on_screen, host.needs_screen) == (None, seat)
        host.hand_over()
        host.set_aside(seat, ["lion"])
    host.hand_over()
    assert (host.on_screen, host.needs_screen, host.view(2).set_aside) == (0, None, (bb.Species.LION,))
    play_on(host, 2)
    host.hand_over()
    assert host.on_screen == 2 and len(host.undo()) == 2 and (host.on_screen, host.needs_screen) == (None, 0)


def test_a_correction_replaces_a_move_but_a_longer_branch_gets_a_new_file(autosave, tmp_path):
    host = BarHost(["person", "greedy"], COLOURS[:2], bb.Rules(), 7, autosave)
    play_on(host, 8)
    host.undo()
    play_on(host, 2, pick=-1)
    assert (
        names_in(tmp_path) == ["game-1.json"] and bb.Game.load(autosave.path).history == host.view(0).history
    )
    kept = autosave.path.read_bytes()
    host.undo(), host.undo()
    play_on(host, 1, pick=-1)
    assert (tmp_path / "game-1.json").read_bytes() == kept and len(bb.Game.load(autosave.path).history) == 5


def test_a_followed_game_keeps_its_moves_through_undo_and_redo(autosave, tmp_path):
    follower = Follower(FollowedGame(COLOURS[:2], [bb.View.at_start(seat=1, hand=[1, 4, 7, 12])]), autosave)
    for move in [("snake",), ("zebra", "seal"), ("hippo",)]:
        follower.play(*move)
    kept = autosave.path.read_bytes()
    assert [str(follower.undo()) for _ in "123"] == ["hippo", "zebra", "snake"]
    follower.play("snake")
    assert str(follower.redo()) == "zebra" and autosave.path.read_bytes() == kept
    follower.undo()
    follower.play("zebra", "hippo")  # the same move, but another card drawn
    assert (tmp_path / "game-1.json").read_bytes() == kept and not follower.can_redo
    assert FollowedGame.load(tmp_path / "game-2.json").views[-1] == follower.view


def test_a_game_goes_on_when_it_cannot_be_saved(tmp_path):
    autosave = Autosave(tmp_path / "later" / "{}.json")
    host = BarHost(["person", "greedy"], COLOURS[:2], bb.Rules(), 7, autosave)
    play_on(host, 1)
    assert autosave.trouble.startswith("Not saved")
    (tmp_path / "later").mkdir()
    play_on(host, 1)
    assert not autosave.trouble and len(bb.Game.load(autosave.path).history) == 2


@pytest.mark.parametrize(
    "chart", [arena.Chart.sample(), arena.Chart("abcdef".replace("", " ").split(), [[15] * 6] * 6)]
)
def test_a_session_of_beast_arena_goes_on_from_its_file(autosave, tmp_path, chart):
    seats = ["person", "loose", "person"]
    session = arena_hosting.new_session(seats, chart, arena.Rules(purse=9, max_hands=5), 3)
    host = arena_hosting.ArenaHost(seats, session, autosave)
    play_on(host, 6, pick=1)
    saved = Session.load(autosave.path)
    twin = arena_hosting.ArenaHost(saved.seats, saved, Autosave(tmp_path / "twin-{}.json"))
    assert host.ending == "" and twin.steps == host.steps
    play_on(host), play_on(twin)
    assert twin.steps == host.steps and "seed was 3" in host.ending
    assert [place.purse for place in host.board.places] == list(Session.load(autosave.path).table().purses)


def test_beast_arenas_steps_show_no_card_before_a_fight_and_no_bluff(autosave):
    session = arena_hosting.new_session(["person"] * 2, arena.Chart.sample(), arena.Rules(), 3)
    host = arena_hosting.ArenaHost(["person"] * 2, session, autosave)
    for move in ("swap", "keep", "bluff:3", "stick"):
        host.play(host.waits_for, move)
    told = json.dumps(plain([host.steps, host.scene(None)]))
    assert "raises to 3" in told and not any(word in told for word in ("bluff", *session.chart.animals))


def test_the_odds_of_a_fight_are_for_the_order_in_which_it_is_fought(tmp_path):
    seats, fights = ["random"] * 5, 0
    session = arena_hosting.new_session(
        seats, arena.Chart.sample(), arena.Rules(max_hands=40, max_stake=2), 1
    )
    host = arena_hosting.ArenaHost(seats, session, Autosave(tmp_path / "{}.json"))
    host.finish()
    for before, step in itertools.pairwise(host.steps):
        if before.kind == "scene":
            first, second, *_ = step.board.fighters
            assert (first.seat, host.chart.needs(first.animal, second.animal)) == (step.seat, step.needs)
            fights += len(step.board.fighters) > 2
    assert fights
