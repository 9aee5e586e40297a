"""How many groups to make where the user names no count and the method has no rule of its own."""

MOST_USUAL_GROUPS = 12


def usual_group_count(items: int) -> int:
    """About as many groups as each has members, but no more than a printed table can show."""
    return min(round(items**0.5), MOST_USUAL_GROUPS)
