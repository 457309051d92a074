"""A network's weights in the form that the kernel reads, and how they learn."""

from libc.math cimport sqrtf
from libc.stdint cimport int16_t, int32_t
from libc.string cimport memcpy, memset

from beastcore.bar.network.features cimport (
    ALL_ROWS, CARDS_LEFT, FEATURES, HALF, HALF_SETS, HAND_SIZE, HELD_SETS, IN_HAND, LEAD, PLAYED, QUEUED,
    TIE_BREAK, UNPLAYED, unplayed_sets,
)
from beastcore.bar.network.gradients cimport add_scaled
from beastcore.bar.network.layers cimport PLACE_UNIT
from beastcore.bar.network.shapes cimport (
    BAND_PRODUCTS, BAND_SUMS, GROUP_UNITS, MAX_SUMS, MAX_UNITS, ONE, WIDE_PRODUCTS, Gradient, Network, Shape,
    left_factor, products_in, right_factor, values_in,
)
from beastcore.bar.rules.constants cimport MAX_PLAYERS, MAX_TURNS, SPECIES
from beastcore.support.arrays cimport CACHE_LINE, line_start
from beastcore.support.bits cimport lowest_bit

import numpy as np

include "evaluation.pxi"
include "learner.pxi"
