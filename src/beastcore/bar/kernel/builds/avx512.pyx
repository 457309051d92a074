"""The kernel for processors with AVX-512; setup.py gives this file its flags."""

include "implementation.pxi"
