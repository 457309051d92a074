FEATURE_COUNT: int
TURNS: int
FIXED_ONE: int
MOST_SUMS: int
MOST_UNITS: int
FIRST_ROWS: dict[str, int]
