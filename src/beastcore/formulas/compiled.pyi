OPERATIONS: dict[str, int]

UNIT: int  # a value of 1 in the totals
MOST_GROUPS: int

def too_many_groups() -> ValueError: ...
