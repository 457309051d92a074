"""The kernel for processors with AVX2; setup.py gives this file its flags."""

include "implementation.pxi"
