import itertools
import json

import pytest

import beastbar as bb
from beastbar import arena
from beastbar.arena.game.saves import Session
from beastbar.arena.game.table import table_of
from beastbar.common.plain import plain
from beastbar.hosting import following, records
from beastbar.hosting.folders import host_for
from hosted import COLOURS, arena_host, bar_host, bust, play_on


def reopened(host, path):
    host.record.write(path)
    return host_for(records.read(path), ())


def test_a_record_is_a_saved_game_and_a_rematch_keeps_its_table(tmp_path):
    host, path = bar_host("person", "greedy", names=["Ann", ""]), tmp_path / "game.json"
    while host.waits_for is not None:
        play_on(host, 1)
        assert reopened(host, path).record == records.read(path)
        assert bb.Game.load(path).history == host.view(0).history
    assert host.recording().views[1][0] == bb.Game(seed=7).view(1)
    again = reopened(host.rematch([0]), path)
    assert (again.waits_for, sum(again.wins), again.players) == (1, 1, ["Ann", "greedy"])
    assert (again.record.id, again.record.round) == (host.record.id, 2) and again.record.seed != 7


def test_a_wish_for_a_rematch_is_saved(tmp_path):
    play_on(host := bar_host("person", "person"))
    assert host.rematch([1]) is host and host.undoable is None  # they have seen every card by now
    assert reopened(host, tmp_path / "game.json").rematch([0]).waits_for == 1


def test_only_the_seat_to_move_may_play():
    host = bar_host("person", "person")
    for seat in (1, None):
        with pytest.raises(bb.IllegalMoveError, match="not your turn"):
            host.play(seat, host.view(0).legal_moves()[0])
    for refused in (lambda: host.rematch([0, 1]), lambda: host.ask_undo(1)):
        with pytest.raises(ValueError, match=r"not over|cannot be taken back"):
            refused()


def test_moves_that_are_taken_back_stay_in_the_record_but_not_in_the_game(tmp_path):
    play_on(host := bar_host("person", "greedy"), 8)
    whole = host.record.moves
    for number in (7, 5, 3):
        host.ask_undo(number)
    assert json.loads(host.record.as_played())["moves"] == whole[:2]
    play_on(host, 1, pick=-1)
    record = reopened(host, tmp_path / "game.json").record
    assert record.taken_back == [whole] and len(bb.Game.load(tmp_path / "game.json").history) == 3


def test_an_undo_needs_every_other_person_and_lapses_with_the_next_move():
    play_on(host := bar_host("person", "person", "person"), 2)
    host.ask_undo(2)
    for seat, number in ((1, 2), (0, 1)):
        with pytest.raises(ValueError, match="not been asked"):
            host.answer_undo(seat, number, True)
    host.answer_undo(0, 2, True)
    host.answer_undo(2, 2, False)
    assert len(host.record.moves) == 2 and host.undo_wish.refused_by == 2
    host.ask_undo(2)
    play_on(host, 1)
    assert host.undo_wish is None
    host.ask_undo(3)
    for seat in (0, 1):
        host.answer_undo(seat, 3, True)
    assert len(host.record.moves) == 2


def test_a_wish_to_undo_outlasts_a_policy_s_reply():
    play_on(host := bar_host("person", "greedy", "person"), 1)
    host.ask_undo(1)
    play_on(host, 1)
    host.answer_undo(2, 1, True)
    assert not host.record.moves and host.undo_wish is None


def test_a_table_without_undo_has_none():
    play_on(host := bar_host("person", "greedy", allows_undo=False), 2)
    assert host.undoable is None


def test_people_set_cards_aside_in_any_order_and_across_a_restart(tmp_path):
    hosts = [bar_host("person", "random", "person", rules=bb.Rules(set_aside=1)) for _ in "ab"]
    for host, order in zip(hosts, ((0, 2), (2, 0)), strict=True):
        host.set_aside(order[0], [order[0] + 1])
        with pytest.raises(ValueError, match="not dealt yet"):
            host.play(host.waits_for, "lion")
        host = reopened(host, tmp_path / "game.json")
        host.set_aside(order[1], [order[1] + 1])
        hosts[order[0] // 2] = host
    assert hosts[0].record.game == hosts[1].record.game and hosts[0].view(2).set_aside == (3,)


@pytest.fixture
def follower():
    view = bb.View.at_start(seat=1, hand=["skunk", "monkey", "zebra", "lion"])
    follower = following.Follower(following.new_record(COLOURS[:2], view))
    for move in [("snake",), ("zebra", "seal"), ("hippo",), ("seal", "giraffe"), ("monkey",)]:
        follower.play(*move)
    return follower


def test_a_followed_game_keeps_its_moves_through_undo_and_redo(follower, tmp_path):
    whole = follower.record.moves
    assert [str(follower.undo()) for _ in "123"] == ["monkey", "seal", "hippo"]
    follower = reopened(follower, tmp_path / "game.json")
    follower.play("hippo")
    assert str(follower.redo()) == "seal"
    follower.undo()
    follower.play("seal", "hippo")  # the same move, but another card drawn
    assert follower.redone is None and follower.record.taken_back == [whole]


@pytest.mark.parametrize(
    ("correct", "lost", "moves"),
    [
        (lambda follower: follower.correct(1, "giraffe"), 0, "giraffe zebra hippo seal monkey"),
        (lambda follower: follower.correct(1, "monkey"), 1, "monkey zebra hippo seal"),
        (lambda follower: follower.correct(2, "zebra", "snake"), 2, "snake zebra hippo"),
        (lambda follower: follower.correct(4, "seal", "snake"), 0, "snake zebra hippo seal monkey"),
        (lambda follower: follower.correct_hand([2, 4, 7, 12]), 0, "snake zebra hippo seal monkey"),
        (lambda follower: follower.correct_hand([1, 2, 4, 12]), 4, "snake"),
    ],
)
def test_later_moves_stay_after_a_correction_as_far_as_they_are_legal(follower, correct, lost, moves):
    assert correct(follower) == lost and " ".join(map(str, follower.view.history)) == moves
    assert following.Follower(follower.record).view == follower.view


@pytest.mark.parametrize("chart", [None, arena.Chart(list("abcdef"), [[15] * 6] * 6)])
def test_a_session_of_beast_arena_goes_on_from_its_file(tmp_path, chart):
    play_on(host := arena_host("person", "loose", "person", chart=chart, purse=9, max_hands=5), 6, pick=1)
    twin = reopened(host, tmp_path / "session.json")
    assert host.waits_for is not None and twin.steps == host.steps
    play_on(host), play_on(twin)
    assert twin.steps == host.steps and host.result().endswith("with the most chips after 5 hands.")
    assert [place.purse for place in host.board.places] == list(table_of(Session.of(host.record.game)).purses)


def test_beast_arenas_steps_show_no_card_before_a_fight_and_no_bluff():
    host = arena_host("person", "person")
    for move in ("swap", "keep", "bluff:3", "stick"):
        host.play(host.waits_for, move)
    told = json.dumps(plain(host.steps))
    assert "raises to 3" in told and not any(word in told for word in ("bluff", *host.chart.animals))


def test_a_session_is_skipped_to_its_end_only_once_the_people_are_out(tmp_path):
    with pytest.raises(ValueError, match="while a person has chips"):
        arena_host("person", "tight").finishing()
    bust(path := tmp_path / "session.json")
    assert "The session goes to" in host_for(records.read(path), ()).finishing()().result()


def test_the_odds_of_a_fight_are_for_the_order_in_which_it_is_fought():
    host, fights = arena_host(*["random"] * 5, seed=1, max_hands=40, max_stake=2).finishing()(), 0
    for before, step in itertools.pairwise(host.steps):
        if before.kind == "scene":
            first, second, *_ = step.board.fighters
            (bout,) = step.board.bouts
            assert (first.seat, host.chart.needs(first.animal, second.animal)) == (bout.left, bout.needs)
        if step.kind == "win" and step.board.fighters:
            losers = {bout.loser for bout in step.board.bouts}
            assert {each.seat for each in step.board.fighters} - losers == {step.seat}
            fights += len(step.board.fighters) > 2
    assert fights


@pytest.mark.parametrize(("policy", "is_asked"), [("keeps; sticks", False), ("keeps; stacks", True)])
def test_people_are_asked_to_agree_only_if_no_policy_is_in_the_fight(policy, is_asked):
    host = arena_host("person", "person", f"strategy: {policy}")
    while not any(step.kind == "scene" for step in host.steps):
        view, choose = host.view(host.waits_for), host.policy_move()
        has_bet = any(event.move and event.seat == 2 and event.move.kind != "keep" for event in view.history)
        move = "keep" if view.amounts("keep") else "fight" if has_bet else "stick"
        host.play(host.waits_for, choose() if choose else move)
    assert bool(host.view(host.waits_for).amounts("verdict")) == is_asked
    assert not any("die" in step.text for step in host.steps)
