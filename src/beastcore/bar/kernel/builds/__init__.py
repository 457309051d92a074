"""The rooms of the kernel, compiled once for each instruction set."""
