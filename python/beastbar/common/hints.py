"""Types from NumPy, pandas and matplotlib, for modules that must load without them.

Type checkers see the real types. At run time they are `Any`, so that `typing.get_type_hints` works.
"""

from typing import TYPE_CHECKING, Any, TypeAlias

if TYPE_CHECKING:
    import matplotlib.axes
    import matplotlib.figure
    import numpy as np
    import pandas as pd
    from numpy.typing import NDArray

    ByteArray: TypeAlias = NDArray[np.uint8]
    DataFrame: TypeAlias = pd.DataFrame
    Axes: TypeAlias = matplotlib.axes.Axes
    Figure: TypeAlias = matplotlib.figure.Figure
else:
    ByteArray = DataFrame = Axes = Figure = Any
