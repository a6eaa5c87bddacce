"""Adds the text between and around pasted boards: gaps, titles, comments and code fences."""

from plan import Plan

TITLES = [
    "Board:",
    "Current board",
    "Player 1 with X\nPlayer 2 with O",
    "Final position:",
    "Game 7, move 12",
    "=== Tic Tac Toe ===",
    "Here is what I get:",
    "Spielfeld 盤面",
]
COMMENTS = ["# from the log", "# State 5", "# X/O 3", "#", "# крестики"]


def as_file(plan: Plan, drawings: list[str], *, closed: bool = False) -> str:
    """Joins the drawn boards into one file, with random gaps, titles and comments.

    `closed` means that each drawing ends with a frame or bracket, and so needs no gap after it.
    """
    gap = plan.pick("\n\n", "\n\n", "\n\n", "\n\n\n", "\n \n")
    if len(drawings) > 1:
        if plan.has("no gap", 0.4 if closed else 0.08):
            gap = "\n"
            plan.needs_size |= not closed
        elif plan.has("a rule between boards", 0.06):
            gap = plan.pick("\n{}\n", "\n\n{}\n\n").format(plan.pick("---", "=====", "-" * 30))
        elif plan.has("a comment between boards", 0.06):
            gap = plan.pick("\n\n# next\n", "\n# next\n\n")
    if plan.has("a title for each board", 0.06):
        title = plan.pick("Board {}:", "Case #{}", "After move {}")
        drawings = [f"{title.format(index + 1)}\n{it}" for index, it in enumerate(drawings)]
    text = gap.join(drawings)
    if plan.has("an end line", 0.02):
        text += "\nend"
    elif plan.has("a fence", 0.07):
        text = f"```{plan.pick('', '', 'text')}\n{text}\n```"
    if plan.has("a title", 0.1):
        text = plan.pick(*TITLES) + plan.pick("\n", "\n\n") + text
    if plan.has("a comment above", 0.06):
        text = f"{plan.pick(*COMMENTS)}\n{text}"
    if plan.has("a comment below", 0.03):
        text += f"\n{plan.pick(*COMMENTS)}"
    return text
