"""Draws boards as CSV and TSV."""

from marks import cells_of, choose_marks
from plan import Plan, tag_cells, tag_row
from surroundings import as_file


def choose_dialect(plan: Plan) -> tuple[str, str]:
    """Chooses a CSV style, and returns its separator and the `%` template for one field."""
    separator = plan.pick(",", ",", ",", ";", "\t", "\t", ", ")
    plan.habits.append(f"separator {separator!r}")
    choose_marks(plan, delimited=True)
    return separator, '"%s"' if plan.has("quotes", 0.15) else "%s"


def with_preamble(plan: Plan, separator: str, text: str) -> str:
    if plan.has("sep=", 0.05):
        return f"sep={separator[0]}\n{text}"
    return text


def table(plan: Plan) -> str:
    separator, field = choose_dialect(plan)
    sides = plan.pick("top left", "top left", "top", "left") if plan.has("labels", 0.4) else ""
    row_style, col_style = plan.pick("0", "1", "1", "-1", "a"), plan.pick("0", "1", "a", "A")
    decimals = ".0" if sides and row_style != "a" and plan.has("decimal labels", 0.05) else ""
    is_sheet = plan.has("a sheet's empty rows", 0.06)
    # End each line with a separator only if empty cells have a visible mark. Otherwise the trailing
    # separator would look like one more column of empty cells.
    has_ending = plan.marks[2].strip() and plan.has("a separator ends each line", 0.06)
    ending = separator if has_ending else ""
    drawings = []
    for number, board in enumerate(plan.boards, start=1):
        lines = []
        if "top" in sides:
            heads = [""] * ("left" in sides) + list(plan.labels(len(board[0]), col_style))
            lines.append(separator.join(field % head for head in heads) + ending)
        for name, row in zip(plan.labels(len(board), row_style), cells_of(plan, board)):
            label = field % (name + decimals) + separator if "left" in sides else ""
            lines.append(tag_row(label + tag_cells((field % it for it in row), separator) + ending))
        if is_sheet:
            empty = separator * (len(board[0]) - ("left" not in sides))
            # Add empty spreadsheet rows only around a fully labelled board. Without labels, they
            # would look like empty rows of the board.
            margin = [empty] * (sides == "top left")
            lines = [f"Game {number}{empty}", *margin, *lines, *margin]
        drawings.append("\n".join(lines))
    return with_preamble(plan, separator, as_file(plan, drawings))


def board_a_line(plan: Plan) -> str:
    plan.require_size()
    separator, field = choose_dialect(plan)
    has_index = plan.has("an index", 0.25)
    has_label = plan.has("a label", 0.4)
    lines = []
    if plan.has("a header", 0.6 if has_index else 0.2):
        name = plan.pick("c%d", "%d", "cell_%d")
        heads = [name % index for index in range(len("".join(plan.boards[0])))]
        heads = [plan.pick("", "id")] * has_index + heads + ["class"] * has_label
        lines.append(separator.join(field % head for head in heads))
    for index, board in enumerate(plan.boards):
        rows = [
            tag_row(tag_cells((field % it for it in row), separator))
            for row in cells_of(plan, board)
        ]
        label = plan.pick("positive", "negative", "true", "X wins", '"won, at last"')
        lines.append(separator.join([str(index)] * has_index + rows + [label] * has_label))
    return with_preamble(plan, separator, "\n".join(lines))
