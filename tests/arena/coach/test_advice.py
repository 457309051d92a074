import json
from collections import Counter
from statistics import fmean

import pytest

from beastbar import arena
from beastbar.hosting.arena_coaching import hint
from support import command

CHART = arena.Chart.sample()
CALLER = "strategy: keeps; fights"


def hand(*moves, card="lion", **table):
    view = arena.View.at_start(card=card, **table)
    for move in moves:
        view = view.after(move)
    return view


def test_the_chips_of_a_fight_are_exact_against_a_player_who_tells_nothing():
    advice = {
        str(each.move): each.chips for each in arena.advise(hand("keep", "keep"), against=CALLER, seed=1)
    }
    wins = fmean(arena.fight_odds(CHART, ["lion", other])[0] for other in CHART.animals if other != "lion")
    assert advice["fight"].mean == pytest.approx(4 * wins - 3, abs=0.02)
    assert (advice["stack"].low, advice["stack"].high) == (-1, -1)


def test_advice_is_ranked_seeded_and_has_strong_s_mix():
    view = hand("keep", "swap", "keep", "swap", players=4)
    advice = arena.advise(view, seed=1)
    assert advice == arena.advise(view, seed=1) == sorted(advice, key=lambda each: -each.chips.mean)
    played = Counter(arena.policy("strong").choose(view, seed=seed) for seed in range(1000))
    assert sum(each.frequency for each in advice) == pytest.approx(1)
    assert all(played[each.move] / 1000 == pytest.approx(each.frequency, abs=0.06) for each in advice)


@pytest.mark.slow
def test_likely_cards_are_as_frequent_as_they_are_said_to_be():
    others, held = ["strong", "bluffer"], Counter()
    for seed in range(12_000):
        table = arena.Table(3, dealer=2, seed=seed)
        moves = []
        for seat, policy in enumerate(others):
            table.play(move := arena.policy(policy).choose(table.view(seat), seed=seed))
            moves.append(str(move))
        if moves == ["keep", "swap"]:
            held.update((seat, table.view(seat).card) for seat in (0, 1))
    views = [hand("keep", "swap", card=card, players=3, seat=2) for card in CHART.animals]
    said = [arena.likely_cards(view, against=others) for view in views]
    for seat, animal in held:
        chance = fmean(each[seat][animal] for each in said)
        assert 2 * held[seat, animal] / held.total() == pytest.approx(chance, abs=0.02)


def test_a_raise_says_what_its_player_raises_with():
    view = hand("keep", "keep", "raise:2", seat=1, card="leopard")
    chances = arena.likely_cards(view, against="tight")[0]
    assert sum(chances.values()) == pytest.approx(1) and chances["leopard"] == 0
    assert sum(chance > 0.01 for chance in chances.values()) <= 5
    best = [
        str(arena.advise(view, against=each, seed=1)[0].move)
        for each in ("tight", "strategy: keeps; raises; -cost")
    ]
    assert best[0] == "stack" != best[1]


def test_face_up_cards_are_used():
    table = arena.Table(3, dealer=2, manual=True, rules=arena.Rules(discussion=True))
    for animal in (line := ["wolf", "jaguar", "tiger"]):
        table.feed(animal)
    for move in ("keep", "keep", "keep", "fight"):
        table.play(move)
    view = table.view(table.to_move)
    chance = float(arena.fight_odds(CHART, line)[view.seat])
    assert f"wins this fight {chance:.0%}" in hint(view).odds
    assert arena.advise(view)[0].chips.mean == pytest.approx(view.purses[view.seat] - 100 + 5 * chance)
    assert all(cards[line[seat]] == 1 for seat, cards in arena.likely_cards(view).items())


def test_the_hint_gives_the_chance_as_the_caller():
    assert "wins 17% of the fights that it calls, and 35%" in hint(hand(card="jaguar", players=4)).odds


def test_the_command_takes_a_typed_hand():
    typed = ["arena", "advise", "--players", 3, "--card", "Wolf", "--seed", 1, "--moves"]
    found = json.loads(command(*typed, "swap lion, keep, Swap", "--json").stdout)
    view = hand(card="wolf", players=3).after("swap", draws="lion").after("keep").after("swap")
    assert found["options"] == arena.advise(view, seed=1).to_dict()["options"]
    for moves, reason in [
        ("swap", "name the new card"),
        ("keep", "seat 1's turn"),
        ("keep, fight", "move 2"),
        ("keep keep", "not one move"),
        ("keep; keep; keep; Raise To 4; fold; all in; fight", "betting is over"),
    ]:
        run = command(*typed, moves)
        assert run.returncode == 2 and reason in run.stderr


def test_seats_that_want_the_same_few_animals_share_them():
    view = hand(*["keep"] * 4, "raise:2", "raise:3", "raise:4", players=4, seat=3)
    for cards in arena.likely_cards(view, against="strategy: keeps; raises == (card <= 3); -cost").values():
        assert cards["african elephant"] == pytest.approx(1 / 3, abs=0.03)


def test_no_seat_is_thought_to_hold_a_card_that_is_face_up():
    table = arena.Table(3, dealer=2, manual=True, rules=arena.Rules(discussion=True))
    for animal in ("wolf", "hippopotamus", "lion"):
        table.feed(animal)
    for move in ("keep", "keep", "keep", "stick", "stick", "stack", "fight"):
        table.play(move)
    cards = arena.likely_cards(table.view(0), against="random")[2]
    assert {animal for animal, chance in cards.items() if not chance} == {"grey wolf", "hippopotamus"}
