"""Time and peak memory from a million random games to a billion. Run: python benches/scaling.py"""

import resource
import sys
import time

import beastbar as bb

bb.simulate(["random"] * 2, games=1)
for power in range(6, 10):
    began = time.perf_counter()
    bb.simulate(["random"] * 2, games=10**power, seed=1)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"{10**power:>13,} games {time.perf_counter() - began:7.3f} s {peak:5.0f} MB")
