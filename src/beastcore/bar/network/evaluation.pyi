ROWS_SHAPE: tuple[int, int]
OUTPUTS_SHAPE: tuple[int, int]
FIXED_ONE: int
LAYOUT: tuple[int, ...]
