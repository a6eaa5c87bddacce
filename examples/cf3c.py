"""A solution to Codeforces 3C with one deliberate bug, for `inarow stress` to find."""

board: str = input() + input() + input()
LINES: list[str] = ["012", "345", "678", "036", "147", "258", "048", "246"]


def has_line(mark: str) -> bool:
    return any(all(board[int(cell)] == mark for cell in line) for line in LINES)


lead: int = board.count("X") - board.count("0")
if lead not in (0, 1) or (has_line("X") and has_line("0")):
    print("illegal")
elif has_line("X"):
    print("the first player won")
elif has_line("0"):
    print("the second player won")
elif "." not in board:
    print("draw")
else:
    print("second" if lead == 1 else "first")
