"""Counts each kind of difference between two binaries, and writes its shortest examples."""

import re
import shlex
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

from kinds import Kind
from reading import Reading
from sample import Case, Sample

EXAMPLES_OF_A_FORM = 3


class Result(NamedTuple):
    kind: Kind
    sample: Sample
    old: Reading
    new: Reading

    @property
    def state(self) -> str:
        return "damaged" if self.sample.damage else "whole"


def describe_cases(cases: list[Case]) -> str:
    return "; ".join(f"{'/'.join(it.rows)} m={it.win_length} {it.verdict}" for it in cases)


def describe_reading(side: str, reading: Reading) -> list[str]:
    lines = [f"{side}: status {reading.status}"]
    for it in reading.answers:
        stones = f"{it.stones[0]} X, {it.stones[1]} O"
        rows = "/".join(re.findall("." * it.size[-1], it.cells)) if it.cells else stones
        size = "x".join(map(str, it.size))
        lines.append(f"  line {it.line}: {size} {rows} m={it.win_length} {it.verdict}")
    return lines + [f"  {message}" for message in reading.messages]


def printf_argument(data: bytes) -> str:
    """Returns a quoted format string that makes the shell's `printf` write exactly `data`."""
    escapes = {"\\": "\\\\", "%": "%%", "\n": "\\n", "\r": "\\r", "\t": "\\t"}
    return shlex.quote(
        "".join(
            escapes.get(it, it)
            if it in escapes or it.isprintable()
            else "".join(f"\\{byte:03o}" for byte in it.encode(errors="surrogateescape"))
            for it in data.decode(errors="surrogateescape")
        )
    )


def describe(result: Result) -> str:
    sample = result.sample
    habits = ", ".join(sample.habits)
    return "\n".join(
        [
            f"--- {sample.name}: {sample.form}, {sample.damage or 'whole'} ({habits})",
            f"printf -- {printf_argument(sample.data())} | {shlex.join(['inarow', *sample.flags])}",
            *(f"    {line}" for line in sample.text.replace("\0", "␀").splitlines()),
            f"drawn: {describe_cases(sample.truth)}",
            *(f"fair: {describe_cases(cases) or 'no board'}" for cases in sample.also_right),
            *describe_reading("old", result.old),
            *describe_reading("new", result.new),
            "",
        ]
    )


class Report:
    def __init__(self) -> None:
        self.counts: Counter[tuple[str, str]] = Counter()
        self.form_counts: Counter[tuple[str, str, str]] = Counter()
        self.shortest: dict[tuple[str, str, str], list[Result]] = defaultdict(list)
        self.failures: Counter[str] = Counter()

    def add(self, result: Result) -> None:
        self.counts[result.kind.name, result.state] += 1
        self.failures[result.kind.name] += result.kind.is_failure
        group = result.kind.name, result.state, result.sample.form
        self.form_counts[group] += 1
        self.keep_shortest(group, [result])

    def keep_shortest(self, group: tuple[str, str, str], results: list[Result]) -> None:
        examples = self.shortest[group]
        examples += results
        # The report shows only a few example inputs, so put the shortest first. Inputs that have a
        # board with a side of 1 or 2 go last, because they make poor examples.
        examples.sort(
            key=lambda it: (
                any(min(len(case.rows), len(case.rows[0])) < 3 for case in it.sample.truth),
                len(it.sample.text),
            )
        )
        del examples[EXAMPLES_OF_A_FORM:]

    def table(self) -> str:
        names = sorted({name for name, _ in self.counts}, key=lambda it: (it[:4] != "same", it))
        lines = [f"{'whole':>7} {'damaged':>8}  kind"]
        for name in names:
            whole, damaged = self.counts[name, "whole"], self.counts[name, "damaged"]
            lines.append(f"{whole:7} {damaged:8}  {name}{'  FAILS' * bool(self.failures[name])}")
        return "\n".join(lines)

    def failing_examples(self) -> list[Result]:
        return [it[0] for it in self.shortest.values() if it[0].kind.is_failure]

    def write_examples(self, folder: Path) -> None:
        """Writes one file of examples per kind of difference, replacing an earlier run's files."""
        files: dict[str, list[str]] = defaultdict(list)
        for group, count in self.form_counts.most_common():
            kind, state, form = group
            parts = files[re.sub(r"\W+", "-", f"{state} {kind}").strip("-") + ".txt"]
            parts += [f"===== {form}: {count}\n", *map(describe, self.shortest[group])]
        folder.mkdir(parents=True, exist_ok=True)
        for earlier in [*folder.glob("whole-*.txt"), *folder.glob("damaged-*.txt")]:
            earlier.unlink()
        for name, parts in files.items():
            (folder / name).write_text("\n".join(parts), encoding="utf-8")
