from beastcore.bar.arguments import Method, Setup
from beastcore.bar.network.learner import Learner
from beastcore.support.halt import Halt

class SelfPlay:
    def __init__(self, learner: Learner, given: Setup) -> None: ...
    def play(self, part: int, given: Method, seed: int, first: int, stop: int, halt: Halt) -> None: ...
