"""Python's own parser, which reads formulas and the headers of NumPy's files."""

import threading

# In some versions of Python 3.11 and 3.12, two threads that parse at once can get a SystemError.
ONE_PARSE_AT_A_TIME = threading.RLock()
