from beastcore.bar.arguments import Weights
from beastcore.bar.tallies.tally import Tally
from beastcore.formulas.arguments import Program

class Answers(Tally):
    def __init__(self, program: Program, weights: Weights | None) -> None: ...
