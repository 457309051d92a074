"""How soon is a tap answered? Run: python benches/web_tables.py [POLICY] [TABLES]

At each table a person plays a whole duel against the policy, and moves about a second after it. A tap's time
runs from sending the move to having the new state of the table.
"""

import random
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from servers import Client, Server, first_move


def taps(client, policy, seed):
    table, rng, seconds = client.create(["person", policy]), random.Random(seed), []
    while not (state := client.settled(table))["is_over"]:
        time.sleep(rng.uniform(0.5, 1.5))
        began = time.perf_counter()
        client.post(table, action="play", moment=state["moment"], move=first_move(state))
        client.get(table, revision=state["revision"], story=state["story"], have=len(state["steps"]))
        seconds.append(time.perf_counter() - began)
    return seconds


def main(policy="master", tables="20"):
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        clients = [Client(server.link) for _ in range(int(tables))]
        with ThreadPoolExecutor(len(clients)) as pool:
            games = list(pool.map(taps, clients, [policy] * len(clients), range(len(clients))))
    times = 1000 * np.concatenate(games)
    figures = np.percentile(times, [50, 95, 100])
    print(len(times), "taps: median {:.0f} ms, 95% within {:.0f} ms, slowest {:.0f} ms".format(*figures))


if __name__ == "__main__":
    main(*sys.argv[1:])
