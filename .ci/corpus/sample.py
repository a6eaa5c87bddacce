"""A text to be read, with the truth about it."""

import json
from dataclasses import dataclass
from typing import NamedTuple, Self

from boards import Board, default_win_length, verdict

# In these cases the reader is meant to differ from the last release.
EMPTY_LINE = "an empty line ends a pasted board"
OTHER_SIZE = "--expect refuses a rectangle of another size"
LONE_ZERO = "--expect refuses a lone 0 among letters"


class Case(NamedTuple):
    """A board that was drawn, and how it must be judged."""

    rows: list[str]
    win_length: int
    verdict: str


def judged(board: Board, win_length: int | None) -> Case:
    win_length = win_length or default_win_length(board)
    return Case(list(board), win_length, verdict(board, win_length))


@dataclass
class Sample:
    """`truth` is what was drawn. Damage may leave other boards, which are in `also_right`."""

    name: str
    form: str
    habits: list[str]
    text: str
    encoding: str
    flags: list[str]
    truth: list[Case]
    damage: str | None
    also_right: list[list[Case]]
    corrections: list[str]

    def data(self) -> bytes:
        return self.text.encode(self.encoding)

    def to_json(self) -> str:
        return json.dumps(vars(self))

    @classmethod
    def from_json(cls, line: str) -> Self:
        sample = cls(**json.loads(line))
        sample.truth = [Case(*case) for case in sample.truth]
        sample.also_right = [[Case(*case) for case in cases] for cases in sample.also_right]
        return sample
