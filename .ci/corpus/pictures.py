"""Draws boards as pictures: plain, with bars, in frames, and as text tables."""

from dataclasses import dataclass

from boards import Board
from marks import cells_of, choose_marks
from plan import CELL_START, Plan, tag_cells, tag_row, untagged
from surroundings import as_file


@dataclass
class Style:
    """The characters and spacing with which a board is drawn as a picture.

    `top`, `middle`, `bottom` and `under_heads` each describe a horizontal line as four characters:
    its left end, dash, crossing and right end. An empty string omits the line.
    """

    between: str
    edge: str = ""
    padding: int = 0
    top: str = ""
    middle: str = ""
    bottom: str = ""
    under_heads: str = ""
    has_labels_inside: bool = False
    is_tall: bool = False
    trims_outer_padding: bool = False


@dataclass
class Labels:
    """The row and column labels of a picture.

    `sides` lists the edges that have labels, out of "top", "bottom", "left" and "right". `rows` and
    `cols` each give the first label of a series, such as "1" or "a", with a "-" to reverse it.
    """

    sides: list[str]
    rows: str
    cols: str
    corner: str = ""
    row_suffix: str = ""


def choose_labels(plan: Plan, chance: float) -> Labels:
    sides = []
    if plan.dice.random() < chance:
        sides = plan.pick(
            *["top left"] * 6,
            "bottom left",
            "bottom left",
            "top",
            "left",
            "bottom",
            "right",
            "top right",
            "top bottom left right",
        ).split()
        plan.habits.append("labels " + " ".join(sides))
    return Labels(
        sides,
        plan.pick("0", "0", "1", "1", "1", "-1", "-1", "-0", "a", "A"),
        plan.pick("0", "0", "1", "1", "a", "A"),
    )


def draw(plan: Plan, board: Board, style: Style, labels: Labels) -> str:
    cells = cells_of(plan, board)
    heads = plan.labels(len(board[0]), labels.cols)
    names = [name + labels.row_suffix for name in plan.labels(len(board), labels.rows)]
    has_heads = "top" in labels.sides or "bottom" in labels.sides
    texts = [cell for row in cells for cell in row] + list(heads if has_heads else [])
    width = max(1, *(len(text.rstrip("\ufe0f")) for text in texts))
    name_width = max(map(len, [*names, labels.corner]))
    pad = " " * style.padding
    has_left, has_right = "left" in labels.sides, "right" in labels.sides
    is_inside = style.has_labels_inside
    margin = " " * (name_width + 1) if has_left and not is_inside else ""

    def line(row: list[str], name: str, *, tagged: bool = False, barred: bool = True) -> str:
        padded = [pad + cell.rjust(width) + pad for cell in row]
        if style.trims_outer_padding:
            padded[0] = padded[0].removeprefix(pad)
            padded[-1] = padded[-1].removesuffix(pad)
        between, edge = (it if barred else " " * len(it) for it in (style.between, style.edge))
        text = tag_cells(padded, between) if tagged else between.join(padded)
        name = name.rjust(name_width)
        if is_inside:
            boxed = pad + name + pad
            return edge + (boxed + between) * has_left + text + (between + boxed) * has_right + edge
        return f"{name} " * has_left + edge + text + edge + f" {name}" * has_right

    def rule(parts: str) -> list[str]:
        if not parts:
            return []
        left, dash, crossing, right = list(parts)
        widths = [name_width] * (is_inside and has_left) + [width] * len(heads)
        widths += [name_width] * (is_inside and has_right)
        text = (crossing * len(style.between)).join(dash * (it + 2 * len(pad)) for it in widths)
        if style.trims_outer_padding:
            text = text[len(pad) : len(text) - len(pad)]
        return [margin + left * len(style.edge) + text + right * len(style.edge)]

    body: list[str] = []
    for name, row in zip(names, cells):
        spacer = [line([""] * len(row), "")] * style.is_tall
        body += rule(style.middle) if body else []
        body.append(tag_row("\n".join([*spacer, line(row, name, tagged=True), *spacer])))
    head_line = line(list(heads), labels.corner, barred=is_inside)
    above = [head_line, *rule(style.under_heads)] if "top" in labels.sides else []
    below = [*rule(style.under_heads), head_line] if "bottom" in labels.sides else []
    if is_inside:
        return "\n".join(rule(style.top) + above + body + below + rule(style.bottom))
    return "\n".join(above + rule(style.top) + body + rule(style.bottom) + below)


def draw_all(plan: Plan, style: Style, labels: Labels, *, closed: bool = False) -> str:
    return as_file(plan, [draw(plan, it, style, labels) for it in plan.boards], closed=closed)


def touching(plan: Plan) -> str:
    choose_marks(plan)
    # Two-digit column labels do not fit above unspaced cells, so wide boards get no labels.
    labels = choose_labels(plan, 0.25 if all(len(it[0]) < 10 for it in plan.boards) else 0)
    if plan.has("a frame", 0.15):
        ends = plan.pick("+--+", "----")
        return draw_all(plan, Style("", "|", top=ends, bottom=ends), labels)
    return draw_all(plan, Style(""), labels)


def spaced(plan: Plan) -> str:
    choose_marks(plan, spaced=True)
    style, labels = Style(" " * plan.pick(1, 1, 1, 2, 3, 7)), choose_labels(plan, 0.55)
    if plan.has("a frame", 0.2):
        style.edge, style.top, style.bottom = plan.pick(
            ("|", "----", "----"),
            ("|", "+--+", "+--+"),
            ("│", "┌──┐", "└──┘"),
            ("", " -- ", " -- "),
        )
        style.between, style.padding = plan.pick((" ", 0), ("", 1))
    elif plan.has("rules over each column", 0.08):
        style.top = style.bottom = " -  "
    elif labels.sides and plan.has("a sign after the labels", 0.15):
        labels.row_suffix = plan.pick(":", " |", "|")
    if plan.has("empty lines between all rows", 0.06):
        drawings = [draw(plan, it, style, labels).replace("\n", "\n\n") for it in plan.boards]
        plan.needs_size |= len(drawings) > 1 and not labels.sides
        return as_file(plan, drawings)
    if plan.has("colours", 0.03):
        return draw_all(plan, style, labels).replace(
            CELL_START + "X", CELL_START + "\x1b[31mX\x1b[0m"
        )
    return draw_all(plan, style, labels)


def course_work(plan: Plan) -> str:
    """Draws boards with one space between cells, in a frame of dashes and bars."""
    plan.marks = ("X", "O", plan.pick(" ", "_", "."))
    drawings = []
    for board in plan.boards:
        rule = "-" * (2 * len(board[0]) + 3)
        rows = [tag_row(f"| {tag_cells(row, ' ')} |") for row in cells_of(plan, board)]
        drawings.append("\n".join([rule, *rows, rule]))
    return as_file(plan, drawings, closed=True)


def bars(plan: Plan) -> str:
    choose_marks(plan, delimited=True)
    style = Style(plan.pick("|", "|", "|", "│"), padding=plan.pick(0, 1, 1, 2))
    style.trims_outer_padding = plan.has("no outer padding", 0.3)
    if plan.has("rules", 0.6):
        style.middle = " ─┼ " if style.between == "│" else plan.pick(" -+ ", " -- ", " -| ", " == ")
        if plan.has("tall cells", 0.15):
            style.is_tall, style.middle = True, plan.pick(style.middle, " _| ")
    elif plan.has("outer bars", 0.4):
        style.edge = style.between
    return draw_all(plan, style, choose_labels(plan, 0.25))


def underlined(plan: Plan) -> str:
    """Draws boards whose horizontal lines are underscores that pad the cells, as in `_X_|___`."""
    drawings = []
    for board in plan.boards:
        pads = "_" * (len(board) - 1) + " "
        rows = [
            [cell.replace(".", pad).center(3, pad) for cell in row] for row, pad in zip(board, pads)
        ]
        drawings.append("\n".join(tag_row(tag_cells(row, "|")) for row in rows))
    plan.marks = ("X", "O", "_")
    return as_file(plan, drawings)


def bracketed(plan: Plan) -> str:
    plan.marks = ("X", "O", plan.pick(" ", " ", "_", "."))
    between = plan.pick("", " ")
    return as_file(
        plan,
        [
            "\n".join(
                tag_row(tag_cells((f"[{cell}]" for cell in row), between))
                for row in cells_of(plan, board)
            )
            for board in plan.boards
        ],
    )


def framed(plan: Plan) -> str:
    choose_marks(plan, delimited=True)
    between, edge, top, middle, bottom = plan.pick(
        *[("|", "|", "+-++", "+-++", "+-++"), ("│", "│", "┌─┬┐", "├─┼┤", "└─┴┘")] * 3,
        ("|", "|", "----", "----", "----"),
        ("|", "|", "====", "|-+|", "===="),
        ("|", "|", " -  ", " -  ", " -  "),
        ("||", "|", "----", "----", "----"),
        ("║", "║", "╔═╦╗", "╠═╬╣", "╚═╩╝"),
        ("┃", "┃", "┏━┳┓", "┣━╋┫", "┗━┻┛"),
        ("│", "│", "╭─┬╮", "├─┼┤", "╰─┴╯"),
        ("┆", "│", "┌─┬┐", "├╌┼┤", "└─┴┘"),
        ("│", "", "  ╷ ", " ─┼ ", "  ╵ "),
    )
    style = Style(between, edge, plan.pick(1, 1, 1, 0, 2), top, middle, bottom)
    labels = choose_labels(plan, 0.4)
    if labels.sides and plan.has("labels inside", 0.5):
        style.has_labels_inside, style.under_heads = True, middle
        labels.corner = plan.pick("", "", "", "(index)")
    if plan.has("no inner rules", 0.35):
        style.middle = ""
    if plan.marks[:2] == ("X", "O") and plan.has("quoted cells", 0.06):
        plan.marks = tuple(f"'{mark}'" for mark in plan.marks)
    return draw_all(plan, style, labels, closed=bottom[0] in "└╚┗╰")


def markdown(plan: Plan) -> str:
    choose_marks(plan, delimited=True)
    style = Style("|", "|", plan.pick(1, 1, 0), under_heads="|-||", has_labels_inside=True)
    labels = choose_labels(plan, 0)
    labels.sides = plan.pick(["top", "left"], ["top", "left"], ["top"])
    has_empty_heads, is_aligned = plan.has("empty heads", 0.2), plan.has("colons", 0.25)
    drawings = []
    for board in plan.boards:
        heads, rule, *rows = draw(plan, board, style, labels).split("\n")
        if has_empty_heads:
            heads = "".join(it if it == "|" else " " for it in untagged(heads))
        drawings.append(
            "\n".join([heads, rule.replace("|--", "|:-") if is_aligned else rule, *rows])
        )
    return as_file(plan, drawings)


def explained(plan: Plan) -> str:
    """Draws boards as `--explain` and `play` print them, with brackets around some stones."""
    win_length = plan.state_win_length()
    is_play = plan.has("play", 0.3)
    plan.marks = ("X", "O", "+" if is_play else ".")
    drawings = []
    for number, board in enumerate(plan.boards, start=1):
        game = f"{len(board)}×{len(board[0])}, {win_length} in a row"
        width = len(str(len(board))) + 2
        picture = [" " * width + "".join(f"{col + 1:3}" for col in range(len(board[0])))]
        for index, row in enumerate(cells_of(plan, board), start=1):
            shapes = [
                plan.pick(" {} ", " {} ", "[{}]", "({})") if it in "XO" else " {} " for it in row
            ]
            cells = tag_cells(map(str.format, shapes, row), "")
            picture.append(tag_row(f"{index:{width}} {cells}"))
        if is_play:
            heading = [f"{game}. Type `row column`, `undo` or `quit`.", ""] * (number == 1)
            drawings.append("\n".join([*heading, *picture, "", "X to move:"]))
            continue
        heading = [
            f"<stdin>:1: case {number} ({game}): X WINS",
            "X has a winning line, completed by the move at 2,3.",
            "X has 5 stones and O has 4, which fits X moving last.",
            plan.pick("  row 2, columns 1-5: only 2,3 can have come last", "  X at 1,1 2,2 3,3"),
            "",
        ]
        legend = ["  [ ] winning line   ( ) can have come last"] * plan.pick(0, 1)
        moves = ["", "One game that reaches it, with X first:", "  2,1 1,1 2,2"] * plan.pick(0, 1)
        drawings.append("\n".join(heading + picture + legend + moves))
    return "\n\n".join(drawings)
