"""Generates random boards, and judges them naively, without using the program under test."""

from random import Random

# A board is a tuple of rows, each a string of `X`, `O` and `.`.
Board = tuple[str, ...]
Point = tuple[int, int]

DIRECTIONS = [(0, 1), (1, 0), (1, 1), (1, -1)]


def size_of(board: Board) -> tuple[int, int]:
    return len(board), len(board[0])


def default_win_length(board: Board) -> int:
    return min(*size_of(board), 5)


def stretches(board: Board, player: str, win_length: int) -> list[set[Point]]:
    """Returns every set of exactly `win_length` of the player's stones in a line."""
    stones = {
        (row, col) for row, line in enumerate(board) for col, it in enumerate(line) if it == player
    }
    lines = (
        {(row + step * down, col + step * across) for step in range(win_length)}
        for row, col in stones
        for down, across in DIRECTIONS
    )
    return [line for line in lines if line <= stones]


def verdict(board: Board, win_length: int) -> str:
    cells = "".join(board)
    lead = cells.count("X") - cells.count("O")
    if lead not in (0, 1):
        return "ERROR"
    mover, other = "XO" if lead else "OX"
    if stretches(board, other, win_length):
        return "ERROR"
    if wins := stretches(board, mover, win_length):
        # The game stops at the first win, so the last stone must lie in every winning line.
        return f"{mover} WINS" if set.intersection(*wins) else "ERROR"
    return "IN PROGRESS" if "." in cells else "DRAW"


def random_size(dice: Random) -> tuple[int, int]:
    """Returns random numbers of rows and columns. Small squares are likeliest, as in real use."""
    if dice.random() < 0.3:
        return 3, 3
    least, most = dice.choice([(1, 3), (3, 5), (4, 5), (4, 8), (4, 8), (3, 12), (9, 20)])
    rows = dice.randint(least, most)
    return rows, rows if dice.random() < 0.65 else dice.randint(least, most)


def random_board(dice: Random, size: tuple[int, int], win_length: int) -> Board:
    """Returns an empty, sparse, dense or full board, usually made by alternating random moves."""
    rows, cols = size
    points = [(row, col) for row in range(rows) for col in range(cols)]
    if dice.random() < 0.25:
        # Keep stones off an outer row or column, since inarow might mistake an empty edge of the
        # board for a frame or a margin.
        edge_row, edge_col = dice.choice([0, rows - 1, None]), dice.choice([0, cols - 1, None])
        points = [(row, col) for row, col in points if row != edge_row and col != edge_col]
    dice.shuffle(points)
    fullness = dice.choices([0, 0.15, 0.35, 0.6, 0.9, 1], [1, 3, 5, 5, 2, 3])[0]
    is_game = dice.random() < 0.85
    stones: dict[Point, str] = {}
    for turn, point in enumerate(points[: round(fullness * len(points))]):
        stones[point] = "XO"[turn % 2] if is_game else dice.choice("XO")
        if is_game and fullness < 1 and longest_run_through(stones, point) >= win_length:
            break
    return tuple("".join(stones.get((row, col), ".") for col in range(cols)) for row in range(rows))


def longest_run_through(stones: dict[Point, str], point: Point) -> int:
    def reach(down: int, across: int) -> int:
        steps = 1
        while stones.get((point[0] + steps * down, point[1] + steps * across)) == stones[point]:
            steps += 1
        return steps

    return max(reach(down, across) + reach(-down, -across) - 1 for down, across in DIRECTIONS)
