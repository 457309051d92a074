from beastcore.bar.arguments import Setup
from beastcore.bar.tallies.tally import Tally

class Fates(Tally):
    def __init__(self, given: Setup) -> None: ...
