from beastcore.bar.network.features cimport Network


cdef class Evaluation:
    cdef Network network
    cdef bytearray memory  # of the network
