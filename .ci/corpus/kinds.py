"""Classifies how two binaries' results for a sample differ, ignoring the text of messages."""

from enum import StrEnum
from typing import NamedTuple

from reading import Answer, Reading
from sample import EMPTY_LINE, Case, Sample


class Outcome(StrEnum):
    RIGHT = "right"
    REFUSES = "refuses"
    WARNS = "wrong with a warning"
    SILENT = "silently wrong"
    CRASHES = "crashes or hangs"


class Kind(NamedTuple):
    name: str
    is_failure: bool = False


def agrees(answer: Answer, case: Case) -> bool:
    cells = "".join(case.rows)
    return (
        answer.size == [len(case.rows), len(case.rows[0])]
        and (answer.win_length, answer.verdict) == (case.win_length, case.verdict)
        and answer.stones == [cells.count("X"), cells.count("O")]
        and answer.cells in (None, cells)
    )


def outcome(sample: Sample, reading: Reading) -> Outcome:
    if reading.status not in (0, 1, 2):
        return Outcome.CRASHES
    if reading.status != 0:
        return Outcome.REFUSES
    for cases in sample.also_right if sample.damage else [sample.truth]:
        if len(cases) == len(reading.answers) and all(map(agrees, reading.answers, cases)):
            return Outcome.RIGHT
    return Outcome.WARNS if reading.messages else Outcome.SILENT


def correction_shown(sample: Sample, new: Reading) -> str | None:
    """Returns the deliberate change that explains the new binary's different result, if any."""
    result = outcome(sample, new)
    is_refused_in_time = result == Outcome.REFUSES and all(map(agrees, new.answers, sample.truth))
    for correction in sample.corrections:
        is_cut_in_two = correction == EMPTY_LINE and result not in (Outcome.SILENT, Outcome.CRASHES)
        if is_cut_in_two or is_refused_in_time:
            return correction
    return None


def kind_of(sample: Sample, old: Reading, new: Reading) -> Kind:
    before, after = outcome(sample, old), outcome(sample, new)
    if (old.status, old.answers) == (new.status, new.answers) and before == after:
        if after in (Outcome.RIGHT, Outcome.WARNS) and len(old.messages) != len(new.messages):
            change = "new" if len(new.messages) > len(old.messages) else "gone"
            return Kind(f"both {after}, only a warning is {change}")
        return Kind(f"same: {after}")
    if after == Outcome.CRASHES:
        return Kind(f"new {after}", is_failure=True)
    if before != Outcome.RIGHT:
        if before == after:
            return Kind(f"both {after.replace('refuses', 'refuse')}, with other output")
        return Kind(f"old {before}, new {after}")

    is_whole = sample.damage is None
    if [it._replace(line=0) for it in old.answers] == [it._replace(line=0) for it in new.answers]:
        if new.status == old.status:
            if any(line.startswith("\t") for line in sample.text.splitlines()):
                return Kind("correction: a tab before a frame does not change `line`")
            return Kind("old right, new gives another `line`", is_failure=is_whole)
    if correction := correction_shown(sample, new):
        return Kind(f"correction: {correction}")
    result = "right in another way" if after == Outcome.RIGHT else after
    return Kind(f"old right, new {result}", is_failure=is_whole)
