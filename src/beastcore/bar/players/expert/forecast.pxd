from beastcore.bar.players.expert.beliefs cimport World
from beastcore.bar.players.expert.styles cimport Styles
from beastcore.bar.players.search cimport Inquiry
from beastcore.support.streams cimport Rng


# The seat's share of the win after its move. The stream is copied, so that each move meets the same luck.
cdef float forecast(Styles styles, Inquiry* inquiry, const World* world, int slot, Rng luck) except -1 nogil
