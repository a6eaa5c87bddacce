"""Defines a sample: one input file for the binaries, with the results that are correct for it."""

from dataclasses import dataclass
from typing import NamedTuple

from boards import Board, default_win_length, verdict

# These constants name the ways in which inarow deliberately reads boards differently from its last
# release.
EMPTY_LINE = "an empty line ends a pasted board"
OTHER_SIZE = "--expect refuses a rectangle of another size"
LONE_ZERO = "--expect refuses a lone 0 among letters"


class Case(NamedTuple):
    """A board in a sample, with its win length and its correct verdict."""

    rows: list[str]
    win_length: int
    verdict: str


def judged(board: Board, win_length: int | None) -> Case:
    win_length = win_length or default_win_length(board)
    return Case(list(board), win_length, verdict(board, win_length))


@dataclass
class Sample:
    """One input file of the corpus, with its flags and expected results.

    `truth` has the boards as they were drawn. If the text was then damaged, `also_right` lists the
    acceptable readings of the damaged text.
    """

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
