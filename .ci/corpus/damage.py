"""Damages one board in a sample's text, and lists the readings that are still acceptable."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from boards import Board
from plan import CELL_END, CELL_START, ROW_END, ROW_START, Plan, untagged

Span = tuple[int, int]
# The text of an input file after it has been damaged, paired with its acceptable readings. Each
# reading is a list of boards that inarow may find in that text.
Harmed = tuple[str, list[list[Board]]]

ODD_MARKS = "*?#Z0@%"


@dataclass
class Target:
    """The cell to damage, with the text spans of its board's rows and of its own row's cells."""

    plan: Plan
    text: str
    index: int
    row: int
    col: int
    rows: list[Span]
    cells: list[Span]

    @property
    def board(self) -> Board:
        return self.plan.boards[self.index]

    def replaced_by(self, *parts: Board, is_last: bool = False) -> list[Board]:
        """Returns the file's boards, with `parts` in place of the damaged board.

        If `is_last`, the boards after the damaged one are dropped.
        """
        later = [] if is_last else self.plan.boards[self.index + 1 :]
        return [*self.plan.boards[: self.index], *(it for it in parts if it and it[0]), *later]

    def may_hide_last_cells(self) -> bool:
        """Returns whether empty cells at the end of a row are invisible, being drawn as spaces."""
        joints = (self.text[one[1] : other[0]] for one, other in zip(self.cells, self.cells[1:]))
        return not self.plan.marks[2].strip() and not "".join(joints).strip(" ")


def choose_target(plan: Plan, text: str) -> Target:
    index = plan.dice.randrange(len(plan.boards))
    board = plan.boards[index]
    row, col = plan.dice.randrange(len(board)), plan.dice.randrange(len(board[0]))
    rows = [it.span() for it in re.finditer(f"{ROW_START}[^{ROW_END}]*{ROW_END}", text)]
    rows = rows[sum(map(len, plan.boards[:index])) :][: len(board)]
    cell = re.compile(f"{CELL_START}[^{CELL_END}]*{CELL_END}")
    cells = [it.span() for it in cell.finditer(text, *rows[row])]
    return Target(plan, text, index, row, col, rows, cells)


def with_joint(spans: list[Span], index: int) -> Span:
    """Returns `spans[index]` plus the separator after it, or before it for the last span."""
    if index + 1 < len(spans):
        return spans[index][0], spans[index + 1][0]
    return (spans[index - 1][1], spans[index][1]) if index else spans[index]


def lose_row(at: Target) -> Harmed:
    start, end = with_joint(at.rows, at.row)
    rest = at.board[: at.row] + at.board[at.row + 1 :]
    return at.text[:start] + at.text[end:], [at.replaced_by(rest)]


def double_row(at: Target) -> Harmed:
    start, end = with_joint(at.rows, at.row)
    joint = "\n" if len(at.rows) == 1 else ""
    longer = at.board[: at.row + 1] + at.board[at.row :]
    readings = [at.replaced_by(longer)]
    if joint:
        readings.append(at.replaced_by(at.board, at.board))
    return at.text[:end] + joint + at.text[start:], readings


def lose_cell(at: Target) -> Harmed:
    start, end = with_joint(at.cells, at.col)
    rest = at.board[at.row][: at.col] + at.board[at.row][at.col + 1 :]
    above, below = at.board[: at.row], at.board[at.row + 1 :]
    readings = [at.plan.boards]
    if len(at.board) == 1 or not rest:
        readings.append(at.replaced_by(above + (rest,) * bool(rest) + below))
    if at.may_hide_last_cells():
        readings.append(at.replaced_by((*above, rest + ".", *below)))
    return at.text[:start] + at.text[end:], readings


def put_odd_mark(at: Target) -> Harmed:
    start, end = at.cells[at.col]
    odd = at.plan.pick(*(it for it in ODD_MARKS if it not in "".join(at.plan.marks)))
    cell = untagged(at.text[start:end])
    # Find the mark inside the cell's text, so that replacing it with an invalid mark keeps any
    # quotes and padding around it.
    found = re.search(r"""[^\s"'\[\]()]+""", cell)
    left, right = (
        found.span() if found else (len(cell) // 2, len(cell) // 2 + cell.count(" ", 0, 2))
    )
    harmed = cell[:left] + odd.rjust(right - left) + cell[right:]
    is_own_number = odd == cell.strip(" \"'")
    return at.text[:start] + harmed + at.text[end:], [at.plan.boards] * is_own_number


def cut_off(at: Target) -> Harmed:
    start, end = at.cells[at.col]
    cut = at.plan.pick(start, end, at.rows[at.row][1])
    above = at.board[: at.row]
    shown = at.board[at.row][: sum(stop <= cut for _, stop in at.cells)]
    width = len(at.board[0])
    parts = []
    if not untagged(at.text[at.cells[0][0] : cut]).strip():
        parts.append(above)
    if len(shown) == width or not above:
        parts.append((*above, shown))
    lacks_only_a_blank = cut == at.cells[-1][0] and not at.plan.marks[2].strip()
    if lacks_only_a_blank or at.may_hide_last_cells():
        parts.append((*above, shown.ljust(width, ".")))
    return at.text[:cut], [at.replaced_by(part, is_last=True) for part in parts]


def put_empty_line(at: Target) -> Harmed:
    """Inserts an empty line after the target row, splitting its line if another row follows."""
    end = at.rows[at.row][1]
    line_end = (at.text + "\n").index("\n", end)
    is_shared = ROW_START in at.text[end:line_end]
    place, gap = (at.text.index(ROW_START, end), "\n\n") if is_shared else (line_end, "\n")
    halves = at.replaced_by(at.board[: at.row + 1], at.board[at.row + 1 :])
    return at.text[:place] + gap + at.text[place:], [at.plan.boards, halves]


DAMAGES: dict[str, Callable[[Target], Harmed]] = {
    "a row lost": lose_row,
    "a row doubled": double_row,
    "a cell lost": lose_cell,
    "an odd mark": put_odd_mark,
    "a cut-off end": cut_off,
    "an empty line": put_empty_line,
}
