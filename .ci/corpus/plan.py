"""Holds the random choices for one sample, and the tags that delimit its rows and cells.

The drawing functions wrap each row and cell in tags, which are private-use Unicode characters.
damage.py uses the tags to find the text to change. They are removed before the sample is run.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import TypeVar

from boards import Board, default_win_length, size_of

T = TypeVar("T")

ROW_START, ROW_END, CELL_START, CELL_END = TAGS = "\ue000\ue001\ue002\ue003"
_WITHOUT_TAGS = str.maketrans("", "", TAGS)


def tag_row(text: str) -> str:
    return ROW_START + text + ROW_END


def tag_cells(cells: Iterable[str], between: str) -> str:
    return between.join(CELL_START + cell + CELL_END for cell in cells)


def untagged(text: str) -> str:
    return text.translate(_WITHOUT_TAGS)


@dataclass
class Plan:
    """The boards of one sample, and the choices made while drawing them.

    Drawing functions add to `flags` the command-line flags that the text needs, and to `habits` the
    names of the optional formatting features that they used.
    """

    dice: Random
    boards: list[Board]
    win_length: int | None
    states_win_length: bool = False
    states_size: bool = False
    needs_size: bool = False
    marks: tuple[str, ...] = ("X", "O", ".")
    first_own_number: int | None = None
    flags: list[str] = field(default_factory=list)
    habits: list[str] = field(default_factory=list)

    def has(self, habit: str, chance: float) -> bool:
        """Returns True with probability `chance`, and if so records `habit` as a feature used."""
        is_taken = self.dice.random() < chance
        if is_taken:
            self.habits.append(habit)
        return is_taken

    def pick(self, *choices: T) -> T:
        return self.dice.choice(choices)

    def keep_one_size(self) -> None:
        self.boards = [board for board in self.boards if size_of(board) == size_of(self.boards[0])]

    def require_size(self) -> None:
        self.keep_one_size()
        self.needs_size = True

    def state_win_length(self) -> int:
        """Returns the win length to write in the sample's text, and notes that `-m` is unneeded."""
        self.states_win_length = True
        self.win_length = self.win_length or default_win_length(self.boards[0])
        return self.win_length

    def labels(self, count: int, style: str) -> Sequence[str]:
        """Returns `count` labels starting at `style`, such as "1" or "a". "-1" reverses them."""
        first = style[-1]
        labels = [
            str(int(first) + index) if first.isdigit() else chr(ord(first) + index)
            for index in range(count)
        ]
        return labels[::-1] if style.startswith("-") else labels
