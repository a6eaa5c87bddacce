"""Chooses the marks that stand for X, O and an empty cell in a sample."""

from boards import Board
from plan import Plan

NUMBERS = [("1", "2", "0"), ("1", "-1", "0")]
FLAGGED_CHARACTERS = [
    "b,w,-",
    "W,b,.",
    "x,o,b",
    "X,O,e",
    "X,Y,0",
    "X,0,.",
    "1,2,0",
    "R,Y,_",
    "O,X,.",
    "@,O,*",
    "0,1,2",
    "B,W, ",
]
FLAGGED_WORDS = ["black,white,empty", "red,yellow,none", "p1,p2,-", "true,false,null", "🔴,🟡,⚪"]


def choose_marks(plan: Plan, *, delimited: bool = False, spaced: bool = False) -> None:
    """Chooses marks that suit a format whose cells are delimited, spaced or directly adjacent."""
    plan.marks = (*plan.pick("XO", "XO", "XO", "XO", "xo", "xo", "●○"), plan.pick(*"....--__+·"))
    if plan.has("--marks", 0.1):
        words = FLAGGED_WORDS if delimited or spaced else []
        flag_marks(plan, plan.pick(*FLAGGED_CHARACTERS, *words))
    elif plan.has("numbers", 0.14):
        plan.marks = plan.pick(*NUMBERS) if delimited or spaced else NUMBERS[0]
    elif plan.has("emoji", 0.04):
        plan.marks = ("❌", plan.pick("⭕", "⭕\ufe0f"), "⬜")
    elif (delimited or spaced) and plan.has("own numbers", 0.08):
        plan.first_own_number = plan.pick(1, 1, 0)
    elif delimited and plan.has("a word for empty", 0.1):
        plan.marks = (*plan.marks[:2], plan.pick("null", "None", "NaN"))
    elif delimited and plan.has("blank cells", 0.55):
        plan.marks = (*plan.marks[:2], plan.pick("", " "))
    elif not delimited and plan.has("blank cells", 0.08):
        plan.marks = ("X", "O", " ")
        if plan.has("--marks", 0.7):
            flag_marks(plan, "X,O, ")


def flag_marks(plan: Plan, marks: str) -> None:
    plan.marks = tuple(marks.split(","))
    plan.flags += ["--marks", marks]


def cells_of(plan: Plan, board: Board) -> list[list[str]]:
    """Returns the text of each cell, row by row."""

    def text(row: int, col: int) -> str:
        if board[row][col] == "." and plan.first_own_number is not None:
            return str(plan.first_own_number + row * len(board[0]) + col)
        return plan.marks["XO.".index(board[row][col])]

    return [[text(row, col) for col in range(len(board[0]))] for row in range(len(board))]
