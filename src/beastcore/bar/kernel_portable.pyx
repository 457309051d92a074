"""The kernel for any processor."""

include "build.pxi"
