#!/usr/bin/env python3
"""A win is legal if the winner moved last and one stone lies in all of its stretches of m."""
import sys


def common_stones(rows: list[str], m: int, player: str) -> set[tuple[int, int]] | None:
    """The stones that lie in every stretch of the player, or None if there is no stretch."""
    common = None
    for down, right in (0, 1), (1, 0), (1, 1), (1, -1):
        lengths: dict[tuple[int, int], int] = {}
        for r, row in enumerate(rows):
            for c in (c for c, cell in enumerate(row) if cell == player):
                lengths[r, c] = lengths.get((r - down, c - right), 0) + 1
                if lengths[r, c] >= m and common != set():
                    stretch = {(r - k * down, c - k * right) for k in range(m)}
                    common = stretch if common is None else common & stretch
    return common


def verdict(rows: list[str], m: int) -> str:
    cells = "".join(rows)
    lead = cells.count("X") - cells.count("O")
    mover, other = "XO" if lead == 1 else "OX"
    last_moves = common_stones(rows, m, mover)
    if lead not in (0, 1) or last_moves == set() or common_stones(rows, m, other) is not None:
        return "ERROR"
    if last_moves:
        return mover + " WINS"
    return "IN PROGRESS" if "." in cells else "DRAW"


words = iter(sys.stdin.read().split())
for _ in range(int(next(words))):
    n, m = int(next(words)), int(next(words))
    print(verdict([next(words) for _ in range(n)], m))
