"""Games of two with hidden hands, by brute force: every deal is listed, and played on its own engine."""

import itertools
from collections import defaultdict

import beastbar as bb
from beastbar import reference
from support import share


def played_to(played, seed, rules=None):
    game = bb.simulate(["learned"] * 2, games=1, seed=seed, rules=rules, threads=1).game(0)
    while len(game.history) > played:
        game.undo()
    return game


def hands_of(game, seat):
    return list(itertools.combinations(game.view(0).unplayed(seat), len(game.hand(seat))))


def worlds_of(game, weights, engine=reference):
    """Each deal of the unplayed cards as a game, with its chance. weights[seat] are by hand."""
    decks = [[], []]
    for seat in range(2):
        played = [move.species for move in game.history[(seat - game.first) % 2 :: 2]]
        for hand, weight in weights[seat].items():
            piles = list(itertools.permutations(set(game.view(0).unplayed(seat)) - set(hand)))
            chance = weight / sum(weights[seat].values()) / len(piles)
            decks[seat] += [([*played, *hand, *pile], chance) for pile in piles if weight]
    for (first, chance), (second, other_chance) in itertools.product(*decks):
        world = engine.Game.from_decks([first, second], first=game.first, rules=game.rules)
        for move in game.history:
            world.play(move)
        yield world, chance * other_chance


def share_if_open(world, seat):
    """`solve` is held to the reference elsewhere."""
    if world.is_over:
        return share(world, seat)
    game = bb.Game.from_decks(world.decks, first=world.first, rules=world.rules)
    for move in world.history:
        game.play(move)
    value = bb.solve(game).value
    return value if seat == game.to_move else 1 - value


def best_response(game, weights, seat, chances_of):
    """The seat's share against `chances_of(view)`.

    It chooses once for all the deals that it cannot tell apart.
    """

    def after(move, worlds):
        for world, _ in worlds:
            world.play(move)
        total = value(worlds)
        for world, _ in worlds:
            world.undo()
        return total

    def value(worlds):
        if worlds[0][0].is_over:
            return share(worlds[0][0], seat) * sum(chance for _, chance in worlds)
        by_hand, by_move = defaultdict(list), defaultdict(list)
        for world, chance in worlds:
            by_hand[world.hand(world.to_move)].append((world, chance))
        if worlds[0][0].to_move == seat:
            return sum(
                max(after(move, alike) for move in alike[0][0].legal_moves()) for alike in by_hand.values()
            )
        for alike in by_hand.values():
            for move, often in chances_of(alike[0][0].view(1 - seat)).items():
                by_move[move] += [(world, chance * often) for world, chance in alike if often]
        return sum(after(move, making) for move, making in by_move.items() if making)

    return value(list(worlds_of(game, weights, bb)))
