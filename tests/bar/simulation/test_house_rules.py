import json
import pickle
from statistics import fmean

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import beastbar as bb
from beastbar.bar.networks import shipped
from support import any_move, any_rules, cards, cases, command, on_reference, random_game, share

ADVANCED = bb.Rules(scoring="points", set_aside=4)
CHOICE = ["monkey", "seal", "snake", "lion"]
PLAYERS = [
    "random",
    "greedy",
    "learned",
    "search:worlds=2",
    "ismcts:iterations=20",
    "prefer:order=lion",
    any_move,
]


def test_the_worked_games(engine):
    for case in cases("house-rules"):
        game = engine.Game.from_decks(
            case["decks"], first=case.get("first", 0), rules=bb.Rules(**case["rules"])
        )
        for move in case["moves"]:
            game.play(move)
        assert game.is_over and (game.queue, game.bar) == (cards(case["queue"]), cards(case["bar"]))
        assert (list(game.scores), list(game.winners)) == (case["scores"], case["winners"])


@settings(max_examples=60)
@given(any_rules(), st.lists(st.sampled_from(PLAYERS), min_size=2, max_size=4), st.integers(0, 99))
def test_blocks_play_legal_games_to_the_reference_s_result(rules, lineup, seed):
    result = bb.simulate(lineup, games=5, seed=seed, rules=rules, threads=1)
    games, arrays = [on_reference(result.game(index)) for index in range(5)], result.arrays("decks", "scores")
    assert all(game.is_over for game in games)
    assert arrays["decks"].tolist() == [list(map(list, game.decks)) for game in games]
    assert arrays["scores"].tolist() == [list(game.scores) for game in games]
    assert result.win_share[0].mean == pytest.approx(fmean(share(game, 0) for game in games))


@settings(max_examples=40)
@given(any_rules(), st.integers(2, 4), st.integers(0, 99))
def test_a_batch_shows_what_the_views_do(rules, players, seed):
    batch, left = (
        bb.Batch(3, players=players, rules=rules, seed=seed),
        bb.Strategy("len(pile) + 100 * len(drain)"),
    )
    for _ in range(30):
        views = list(map(batch.view, range(3)))
        assert (batch.observe() == [view.observation() for view in views]).all()
        assert np.nanmax(left.rate(batch.observe(), rules=rules), axis=(1, 2)).tolist() == [
            len(view.unplayed(view.seat)) - len(view.hand) + 100 * len(view.drain) for view in views
        ]
        batch.step(batch.choose("random"))
    assert (pickle.loads(pickle.dumps(batch)).observe() == batch.observe()).all()


@settings(max_examples=25)
@given(any_rules(), st.integers(2, 3), st.integers(1, 4), st.integers(0, 99))
@pytest.mark.heavy
def test_the_searching_players_and_advice_see_no_hidden_card(rules, players, back, seed):
    game = random_game(seed=seed, players=players, rules=rules)
    for _ in range(min(back, len(game.history))):
        game.undo()
    view = game.view(game.to_move)
    twin = view.sample(seed).view(view.seat)
    assert twin == view and view.set_aside == tuple(
        sorted(game.decks[view.seat][len(rules.species) - rules.set_aside :])
    )
    assert bb.policy("master").choose(view, seed=1) in view.legal_moves()
    assert {option.move for option in bb.advise(twin, seed=1)} == set(view.legal_moves())


def test_a_deck_is_the_usual_shuffle_less_what_is_out_or_chosen():
    usual = bb.simulate(["random"] * 2, games=40, seed=3).arrays("decks")["decks"].tolist()
    rules = bb.Rules(species=range(2, 13), set_aside=2)
    result = bb.simulate(["random"] * 2, games=40, seed=3, rules=rules, set_aside=[["lion", "seal"], None])
    for index, (decks, found) in enumerate(zip(usual, result.arrays("decks")["decks"].tolist(), strict=True)):
        assert found[0] == [card for card in decks[0] if card not in (1, 6, 12)] + [6, 12]
        assert found[1] == [card for card in decks[1] if card != 1]
        assert list(map(list, result.game(index).decks)) == found


def test_games_from_a_view_keep_only_its_own_cards_set_aside():
    view = random_game(5, rules=ADVANCED).view(1)
    decks = bb.simulate(["greedy"] * 2, start=view, games=200, seed=1).arrays("decks")["decks"]
    assert {tuple(deck) for deck in decks[:, 1, 8:].tolist()} == {view.set_aside}
    assert set(decks[:, 0, 8:].ravel().tolist()) == set(view.unplayed(0))


def test_balance_deals_each_set_of_rules_its_own_cards():
    other = bb.Rules(species=range(1, 9), queue_size=4)
    study = bb.balance_study("greedy", games=500, seed=1, versus=other)
    alone = bb.simulate(["greedy"] * 2, games=500, seed=1, rules=other)
    assert study.versus.win_share_by_turn_order[0].mean == pytest.approx(
        alone.win_share_by_turn_order[0].mean
    )


def test_the_studies_list_only_the_species_in_play():
    rules = bb.Rules(species=["lion", "seal", "zebra", "hippo", "parrot"], set_aside=2)
    animals, openings = (
        bb.animal_study("greedy", games=300, rules=rules),
        bb.opening_study("greedy", deals=300, rules=rules),
    )
    assert set(animals.reaches_bar) == set(openings.lead_gain) == set(rules.species)
    assert len(openings.openings) == 10 and "skunk" not in repr(animals) + repr(openings)


def test_a_deck_study_agrees_with_simulate_and_resumes(tmp_path):
    rules, path = bb.Rules(species=range(5, 13), set_aside=2), tmp_path / "run.json"
    study = bb.deck_study("greedy", rules=rules, deals=600, seed=1, threads=1)
    for choice, found in study.win_share.items():
        alone = bb.simulate(["greedy"] * 2, games=600, seed=1, rules=rules, set_aside=[choice, None])
        assert found.mean == pytest.approx(alone.win_share[0].mean)
    for species, effect in study.drop_effect.items():
        out, kept = (
            fmean(found.mean for choice, found in study.win_share.items() if (species in choice) == side)
            for side in (True, False)
        )
        assert effect.mean == pytest.approx(out - kept)
    longer = bb.simulate(["greedy"] * 2, games=6600, seed=1, rules=rules, set_aside=[study.best, None])
    assert study.best_share.mean == pytest.approx(longer.arrays("win_share")["win_share"][600:, 0].mean())

    def interrupt(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        bb.deck_study("greedy", rules=rules, deals=600, seed=1, checkpoint=path, progress=interrupt)
    assert bb.load_checkpoint(path).partial
    assert (
        bb.deck_study("greedy", rules=rules, deals=600, checkpoint=path) == study == bb.load_checkpoint(path)
    )
    assert json.dumps(study.to_dict()) and study.win_share[["lion", "seal"]]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: bb.Rules(queue_size=3, admit=3), "admit, with queue_size=3"),
        (lambda: bb.Rules(species=["lion"]), "species"),
        (lambda: bb.Rules(species=["lion", "seal"], set_aside=2), "set_aside, with 2 species"),
        (lambda: bb.Rules(set_aside=11), "never open.*set_aside=11.*queue_size=5"),
        (lambda: bb.Game(rules=bb.Rules(set_aside=10)), "never open.*2 players"),
        (lambda: bb.resolve([], 0, "lion", rules=bb.Rules(species=[1, 2, 3])), "lion is not in play"),
        (lambda: bb.resolve([(1, 0)] * 3, 0, "lion", rules=bb.Rules(queue_size=3)), "0 to 2"),
        (lambda: bb.simulate(["random"] * 2, set_aside=[CHOICE, None]), "set_aside=0"),
        (lambda: bb.simulate(["random"] * 2, rules=ADVANCED, set_aside=CHOICE), "one for each seat"),
        (lambda: bb.View.from_position(hand=[1, 2, 3, 5], rules=ADVANCED), "set_aside=4"),
        (lambda: bb.View.from_position(hand=[1, 2, 3, 4], set_aside=CHOICE, rules=ADVANCED), "is set aside"),
        (lambda: bb.equilibrium(random_game(8, rules=ADVANCED).view(0)), "set aside"),
        (lambda: bb.exploitability("learned", rules=ADVANCED), "set aside"),
        (lambda: bb.deck_study(rules=bb.Rules()), "set cards aside"),
    ],
)
def test_what_cannot_be_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_a_result_says_what_does_not_fit_the_rules():
    def notes(policy, rules):
        return bb.simulate([policy, "random"], games=1, seed=1, rules=rules).notes

    assert (
        notes("learned", bb.Rules(hand_size=3))
        == notes("learned", ADVANCED)
        == notes("greedy", bb.Rules(admit=1))
        == ()
    )
    assert notes("learned", bb.Rules(admit=1)) == notes("strategy: learned", bb.Rules(admit=1))
    weights = f"learned:weights={shipped.path_of('count', 2, 'small')}"
    assert (
        notes(weights, bb.Rules()) == () and "trained for other rules" in notes(weights, bb.Rules(admit=1))[0]
    )
    assert "plays as expert" in notes("master", ADVANCED)[0]


@pytest.mark.slow
def test_the_commands_take_house_rules():
    run = command(
        "simulate",
        "greedy",
        "random",
        "--games",
        50,
        "--without",
        "croc, 7",
        "--set-aside",
        1,
        "--aside",
        "lion",
        "--aside",
        "random",
        "--json",
    )
    fields = json.loads(run.stdout)
    assert len(fields["rules"]["species"]) == 10 and fields["set_aside"] == [["lion"], None]
    run = command(
        "study", "balance", "greedy", "--games", 50, "--admit", 1, "--versus-queue-size", 4, "--json"
    )
    assert json.loads(run.stdout)["versus"]["rules"] == {
        "scoring": "count",
        "hand_size": 4,
        "queue_size": 4,
        "admit": 1,
    }
