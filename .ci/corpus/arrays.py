"""Draws boards as programming languages print them: as lists, strings and objects."""

from collections.abc import Callable

from boards import Board
from marks import FLAGGED_WORDS, NUMBERS, cells_of, choose_marks, flag_marks
from plan import Plan, tag_cells, tag_row
from surroundings import as_file

Draw = Callable[[Board], str]


def choose_values(plan: Plan, quote: str, null: str) -> None:
    """Chooses how the cells of a list are written: as numbers, or as strings inside `quote`.

    `null` is the language's null literal, which may stand for an empty cell, or "" if it has none.
    """
    if plan.has("numbers", 0.4):
        plan.marks = plan.pick(*NUMBERS)
        return
    if plan.has("--marks", 0.12):
        flag_marks(plan, plan.pick("b,w,-", "x,o,b", "X,O,e", "R,Y, ", *FLAGGED_WORDS))
    else:
        plan.marks = (*plan.pick("XO", "XO", "xo"), plan.pick("", " ", " ", ".", "-", "_"))
    plan.marks = tuple(quote + mark + quote for mark in plan.marks)
    if not plan.flags and null and plan.has("null", 0.25):
        plan.marks = (*plan.marks[:2], null)
    elif not plan.flags and plan.has("own numbers", 0.06):
        plan.first_own_number = plan.pick(0, 1)


def lists(plan: Plan, comma: str, joint: str, row: str = "[%s]", whole: str = "[%s]") -> Draw:
    """Returns a function that draws a board as nested lists.

    Cells are joined by `comma` inside the template `row`, and rows by `joint` inside `whole`.
    """
    return lambda board: (
        whole
        % joint.join(tag_row(row % tag_cells(cells, comma)) for cells in cells_of(plan, board))
    )


def json_value(plan: Plan) -> Draw:
    comma = plan.pick(",", ", ")
    if plan.has("rows as strings", 0.25):
        quote = '"%s"'
        choose_row_marks(plan)
        between = " " if plan.marks[2] != " " and plan.has("spaced strings", 0.2) else ""
        joint, whole = plan.pick((comma, "[%s]"), (",\n  ", "[\n  %s\n]"))
        return lists(plan, between, joint, quote, whole)
    if plan.has("one string", 0.1):
        choose_row_marks(plan)
        return lists(plan, "", "\\n", "%s", plan.pick('"%s"', '"%s\\n"'))
    choose_values(plan, '"', "null")
    if plan.has("flat", 0.2):
        if any(len(board) != len(board[0]) for board in plan.boards):
            plan.require_size()
        return lists(plan, comma, plan.pick(comma, comma, ",\n "), "%s")
    if plan.has("a cell a line", 0.12):
        return lists(plan, ",\n    ", ",\n", "  [\n    %s\n  ]", "[\n%s\n]")
    if plan.has("a row a line", 0.35):
        return lists(plan, comma, ",\n  ", whole="[\n  %s\n]")
    return lists(plan, comma, comma)


def choose_row_marks(plan: Plan) -> None:
    if plan.has("blank cells", 0.3):
        plan.marks = ("X", "O", " ")
    else:
        choose_marks(plan)


def as_values(plan: Plan, drawings: list[str]) -> str:
    if plan.has("a list of boards", 0.15):
        return as_file(plan, ["[" + plan.pick(", ", ",\n").join(drawings) + "]"], closed=True)
    return as_file(plan, drawings, closed=True)


def json(plan: Plan) -> str:
    draw = json_value(plan)
    return as_values(plan, [draw(board) for board in plan.boards])


def objects(plan: Plan) -> str:
    draw = json_value(plan)
    template = plan.pick(
        '{"board": %s}',
        '{"board":%s,"current_player":"Terminal"}',
        '{"id": [1, {}], "board": %s, "by": "a]"}',
        '{\n  "turn": "X",\n  "board": %s\n}',
        "{ board: %s }",
        "{'board': %s, 'over': False}",
        '{ 0: 1, "board": %s}',
    )
    if plan.has("win_length", 0.12):
        stated = f'"win_length": {plan.state_win_length()}'
        template = plan.pick(f'{{{stated}, "board": %s}}', f'{{"board": %s, {stated}}}')
    return as_values(plan, [template % draw(board) for board in plan.boards])


def python(plan: Plan) -> str:
    choose_values(plan, "'", "None")
    if plan.marks in NUMBERS and plan.has("numpy scalars", 0.1):
        plan.marks = tuple(f"np.int64({mark})" for mark in plan.marks)
    if plan.has("a printed row a line", 0.25):
        return as_file(plan, list(map(lists(plan, ", ", "\n", whole="%s"), plan.boards)))
    name = plan.pick("", "", "board = ", "Board: ", "12:00 [INFO] board: ")
    brackets = "(%s)" if plan.has("tuples", 0.08) else "[%s]"
    draw = lists(plan, ", ", plan.pick(", ", ",\n "), brackets, name + brackets)
    return as_file(plan, list(map(draw, plan.boards)), closed=True)


def numpy(plan: Plan) -> str:
    plan.marks = plan.pick(
        ("1", "2", "0"),
        (" 1", "-1", " 0"),
        (" 1.", "-1.", " 0."),
        ("1.", "2.", "0."),
        ("'X'", "'O'", "' '"),
        ("'X'", "'O'", "''"),
    )
    if plan.has("repr", 0.4):
        whole = plan.pick("array([%s])", "array([%s], dtype=int8)", "tensor([%s])")
        draw = lists(plan, ", ", ",\n       ", whole=whole)
    else:
        draw = lists(plan, " ", "\n ")
    return as_file(plan, list(map(draw, plan.boards)), closed=True)


def other_languages(plan: Plan) -> str:
    if plan.has("Java", 0.35):
        plan.marks = ("X", "O", plan.pick(" ", "-", "null", "\0", ""))
        draw = lists(plan, ", ", ", ")
    elif plan.has("JavaScript", 0.4):
        choose_values(plan, "'", "null")
        draw = plan.pick(
            lists(plan, ", ", ", ", "[ %s ]", "[ %s ]"),
            lists(plan, ", ", ",\n  ", "[ %s ]", "[\n  %s\n]"),
        )
    else:
        plan.habits.append("C")
        choose_values(plan, "'", "")
        joint, whole = plan.pick(
            (",", "int[][] b = {%s};"),
            (", ", "{%s}"),
            (",\n  ", "char b[N][N] = {\n  %s\n};"),
            (",\n  ", "int b[3][3] = {\n  %s,\n};"),
        )
        draw = lists(plan, plan.pick(",", ", "), joint, "{%s}", whole)
    return as_file(plan, list(map(draw, plan.boards)), closed=True)
