from beastcore.bar.tallies.tally import Tally

class Differences(Tally):
    def __init__(self, variants: int) -> None: ...
