from beastcore.bar.beliefs cimport World
from beastcore.bar.search cimport Inquiry
from beastcore.bar.styles cimport Styles
from beastcore.rng cimport Rng


# The seat's share of the win after its move. The stream is copied, so that each move meets the same luck.
cdef float forecast(Styles styles, Inquiry* inquiry, const World* world, int slot, Rng luck) except -1 nogil
