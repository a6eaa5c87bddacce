"""Runs a binary on a sample, parses its output, and caches the result."""

import hashlib
import json
import subprocess
from pathlib import Path
from typing import Any, NamedTuple

from sample import Sample

TIMED_OUT = -1000
SECONDS_FOR_A_SAMPLE = 20


class Answer(NamedTuple):
    """A binary's JSON output for one board.

    `cells` is rebuilt from the output of `--moves`, so it is None for an `ERROR` board.
    """

    size: list[int]
    win_length: int
    verdict: str
    stones: list[int]
    cells: str | None
    reason: str | None
    line: int


class Reading(NamedTuple):
    status: int
    answers: list[Answer]
    messages: list[str]


def parse_answer(line: str) -> Answer:
    said = json.loads(line)
    cells = None
    if said["moves"] is not None:
        grid = ["."] * (said["rows"] * said["cols"])
        for turn, (*_, row, col) in enumerate(said["moves"]):
            grid[(row - 1) * said["cols"] + col - 1] = "XO"[turn % 2]
        cells = "".join(grid)
    return Answer(
        said["size"],
        said["win_length"],
        said["verdict"],
        [said["x"], said["o"]],
        cells,
        said["reason"],
        said["line"],
    )


def read(binary: Path, sample: Sample) -> Reading:
    command = [str(binary), "--json", "--moves", *sample.flags]
    try:
        result = subprocess.run(
            command,
            input=sample.data(),
            capture_output=True,
            timeout=SECONDS_FOR_A_SAMPLE,
            check=False,
        )
    except subprocess.TimeoutExpired:
        return Reading(TIMED_OUT, [], [])
    answers = [parse_answer(line) for line in result.stdout.decode().splitlines()]
    messages = [line.decode(errors="replace") for line in result.stderr.splitlines()]
    return Reading(result.returncode, answers, messages)


class Cache:
    """A file of one binary's results, keyed by each sample's text and flags.

    Results that a different binary stored in the file are ignored.
    """

    def __init__(self, binary: Path, path: Path | None) -> None:
        self.path = path
        self.binary_digest = hashlib.sha256(binary.read_bytes()).hexdigest()
        self.entries: dict[str, Any] = {}
        self.has_grown = False
        if path and path.exists():
            self.entries = json.loads(path.read_bytes()).get(self.binary_digest, {})

    @staticmethod
    def key(sample: Sample) -> str:
        return hashlib.sha256(json.dumps(sample.flags).encode() + sample.data()).hexdigest()[:24]

    def get(self, sample: Sample) -> Reading | None:
        if (entry := self.entries.get(self.key(sample))) is None:
            return None
        status, answers, messages = entry
        return Reading(status, [Answer(*answer) for answer in answers], messages)

    def put(self, sample: Sample, reading: Reading) -> None:
        if self.path and (key := self.key(sample)) not in self.entries:
            self.entries[key] = reading
            self.has_grown = True

    def save(self) -> None:
        if self.path and self.has_grown:
            self.path.write_text(json.dumps({self.binary_digest: self.entries}), encoding="utf-8")
