"""Fast, exact simulators of the card games Beasty Bar and Beast Arena."""

import lazy_loader

# Each name in __init__.pyi loads on first use, so a first game waits for neither NumPy nor the transitions.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
# `from beastbar import *` brings no modules.
__all__.remove("arena")
__all__.remove("reference")
