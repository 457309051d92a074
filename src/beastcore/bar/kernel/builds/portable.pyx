"""The kernel for any processor."""

include "implementation.pxi"
