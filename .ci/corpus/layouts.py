"""Draws boards in the contest judges' layouts, with the variations that the reader tolerates."""

from boards import Board, size_of
from marks import cells_of, flag_marks
from plan import Plan, tag_cells, tag_row


def draw_rows(plan: Plan, *, may_be_one_word: bool) -> list[str]:
    plan.marks = (*plan.pick("XO", "XO", "xo", "Xo"), plan.pick(*"....-_+"))
    if plan.has("--marks", 0.15):
        flag_marks(plan, plan.pick("b,w,-", "x,o,b", "X,0,.", "1,2,0", "B,W,*", "O,X,."))
    between, joint = "", "\n"
    if plan.has("blanks between cells", 0.25):
        between = plan.pick(" ", " ", " ", "\t", "\xa0", ",", ";", ", ")
    elif plan.has("rows share a line", 0.1):
        joint = " "
    elif may_be_one_word and plan.has("one word", 0.2):
        joint = ""
        plan.require_size()
    elif plan.has("comments after rows", 0.06):
        joint = " # a row\n"
    elif plan.has("empty lines between rows", 0.08):
        joint = "\n\n"

    def draw(board: Board) -> str:
        return joint.join(tag_row(tag_cells(row, between)) for row in cells_of(plan, board))

    return [draw(board) for board in plan.boards]


def as_judge_file(plan: Plan, cases: list[str], *, counted: bool) -> str:
    text = plan.pick("\n", "\n", "\n\n", "\n# next\n").join(cases)
    if counted:
        count = ("%03d" if plan.has("leading zeros", 0.05) else "%d") % len(cases)
        text = count + plan.pick("\n", "\n", "\n\n") + text
    if text[0].isdigit() and plan.has("a title", 0.08):
        text = plan.pick("Sample Input", "Input:", "Test of 2026/12/25") + "\n" + text
    if plan.has("a comment above", 0.08):
        text = "# 五目並べ, X/O 3\n" + text
    if plan.has("an end line", 0.05):
        text += plan.pick("\nend", "\n```")
    return text


def bare_boards(plan: Plan) -> list[str]:
    plan.keep_one_size()
    if size_of(plan.boards[0]) != (3, 3):
        plan.require_size()
    return draw_rows(plan, may_be_one_word=True)


def bare(plan: Plan) -> str:
    return as_judge_file(plan, bare_boards(plan), counted=False)


def counted(plan: Plan) -> str:
    return as_judge_file(plan, bare_boards(plan), counted=True)


def headers(plan: Plan) -> str:
    plan.states_size = True
    win_length = plan.state_win_length()
    times, blank = plan.pick(*"xxX×"), plan.pick(" ", " ", " ", "\t", "\n", ",", "  0")
    spells_squares = plan.has("RxC for squares", 0.15)
    cases = []
    for board, drawing in zip(plan.boards, draw_rows(plan, may_be_one_word=False)):
        rows, cols = size_of(board)
        size = f"{rows}{times}{cols}" if rows != cols or spells_squares else str(rows)
        cases.append(f"{size}{blank}{win_length}\n{drawing}")
    return as_judge_file(plan, cases, counted=plan.has("a count", 0.5))
