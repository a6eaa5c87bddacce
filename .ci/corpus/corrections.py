"""Identifies the samples on which the reader deliberately differs from the last release."""

import re
from itertools import pairwise

from boards import size_of
from plan import ROW_END, ROW_START, Plan, untagged
from sample import EMPTY_LINE, LONE_ZERO, OTHER_SIZE


def has_empty_line_inside(plan: Plan, text: str) -> bool:
    """Returns whether a board row is drawn as an empty line, perhaps after trimming its spaces."""
    rows = re.findall(f"(?m)^{ROW_START}([^{ROW_END}]*){ROW_END}$", text)
    is_trimmed = "trimmed lines" in plan.habits
    return any(not (untagged(row).strip(" ") if is_trimmed else untagged(row)) for row in rows)


def corrections(plan: Plan, family: str, text: str, damage: str | None) -> list[str]:
    """Returns the deliberate changes since the last release that can affect this sample.

    `text` must still contain the tags that delimit its rows and cells.
    """
    found = []
    if family != "layout" and (damage == "an empty line" or has_empty_line_inside(plan, text)):
        found.append(EMPTY_LINE)
    if "--expect" not in plan.flags:
        return found
    sizes = [size_of(board) for board in plan.boards]
    has_other_size = any(size != last and size[0] != size[1] for last, size in pairwise(sizes))
    if family in ("picture", "table") and has_other_size:
        found.append(OTHER_SIZE)
    if plan.first_own_number == 0 and any("".join(it).rfind(".") == 0 for it in plan.boards):
        found.append(LONE_ZERO)
    return found
