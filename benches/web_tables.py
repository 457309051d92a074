"""How soon is a tap answered? Run: python benches/web_tables.py [POLICY] [TABLES]

At each table a person plays a whole duel against the policy, and moves about a second after it. A tap's time
runs from sending the move to having the new state of the table.
"""

import random
import sys
import tempfile
import time
import timeit
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

import beastbar as bb

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from servers import Client, Server, first_move


def taps(client, policy, seed):
    table, rng, seconds = client.create(["person", policy]), random.Random(seed), []
    while not (state := client.settled(table))["is_over"]:
        time.sleep(rng.uniform(0.5, 1.5))
        began = time.perf_counter()
        client.call("act", table=table, version=state["version"], action="play", move=first_move(state))
        client.look(table, version=state["version"], waits=True)
        seconds.append(time.perf_counter() - began)
    return seconds


def main(policy="master", tables="20"):
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        clients = [Client(server.link) for _ in range(int(tables))]
        with ThreadPoolExecutor(len(clients)) as pool:
            games = list(pool.map(taps, clients, [policy] * len(clients), range(len(clients))))
    times = 1000 * np.concatenate(games)
    figures = np.percentile(times, [50, 99, 100])
    print(len(times), "taps: median {:.0f} ms, 99% within {:.0f} ms, slowest {:.0f} ms".format(*figures))


def listing(games=2000):
    """The seconds for the first page of a new server's list, and for that page again."""
    with tempfile.TemporaryDirectory() as folder:
        played = bb.simulate(["random"] * 2, games=games, seed=1)
        for number in range(games):
            played.game(number).save(Path(folder, f"beasty-bar-{number}.json"))
        with Server(folder) as server:
            server.call("home")
            return timeit.repeat(server.rows, number=1, repeat=2)


if __name__ == "__main__":
    main(*sys.argv[1:])
    print("A list of 2,000 games: {:.2f} s, and then {:.2f} s".format(*listing()))
