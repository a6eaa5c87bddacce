"""Runs the same commands with two binaries, and compares what docs/reference/stability.md promises.

The promises cover the exit status, the verdict lines, and the old binary's JSON keys with their
values. Messages, explanations and pictures are never compared. Only the old binary generates the
shared input files.
"""

import argparse
import csv
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from typing import Any

VERDICTS = {"X WINS", "O WINS", "DRAW", "IN PROGRESS", "ERROR", "UNKNOWN"}
# This script compares the output of two builds of inarow. One of the command lines that it runs
# passes these words to `--words`, so they stand for verdicts in that output.
WORDS = {"first", "second", "tie", "open", "illegal"}
# JSON keys whose values may change between releases, as long as their type stays the same.
FREE_KEYS = {"moves", "best", "nodes", "better"}
# The JSON keys that list the lines of stones that prove a verdict. For a win, the new build must
# list the same lines as the last release, in any order. For an `ERROR`, the lines may differ.
EVIDENCE_KEYS = {"runs", "goals"}

# The last release of inarow runs these commands first. They create the input files on which that
# release and the new build are then compared.
SET_UP = r"""
inarow gen --seed 5 --cases 3000 --size 1..40 > many.in
inarow gen --seed 6 --cases 200 --size 3..4 > small.in
inarow gen --seed 7 --cases 200 --dialect boards > bare.in
inarow --explain small.in > explained.txt
inarow solve --empty --size 4 -m 3 --proof win.proof
inarow solve --empty --size 4 -m 4 --proof draw.proof
inarow solve --empty --size 3x3x3 --proof box.proof
inarow solve --empty --size 3 --shape tippy --proof shape.proof
inarow solve --empty --rule morris --proof morris.proof
inarow solve --empty --rule morris-adjacent --proof adjacent.proof
echo XXX/OO./... | inarow solve --proof finished.proof
echo '1 1/2 1/3 3/undo/1 2/2 2/1 3' | inarow play --size 3 --save flat.game
echo '1 1 1/1 1 2/2 2 2/1 1 3/3 3 3' | inarow play --size 3x3x3 --first o --save box.game
echo '1 1/2 1/1 2/2 2/2 3/3 3/2 3 1 3' | inarow play --rule morris --save morris.game
echo 'c4/a7/d5/c7/b4/e7/d6/g7/d4' | inarow play --size 7 --rule renju --save renju.game
"""

CALLS = r"""
# These commands judge boards in the contest format.
inarow fixtures/rules.in many.in bare.in
inarow --explain --moves fixtures/rules.in many.in
inarow --json --moves fixtures/rules.in many.in bare.in
inarow --first o --expect legal many.in
inarow --first either --json many.in
inarow --words first,second,tie,open,illegal fixtures/rules.in
tr XO. xo- < many.in | sed 's/$/\r/' | inarow
head -c 5000 many.in | inarow
echo 'X.. .O. ..X/x o -/- - -/- - -' | inarow --json
echo XOX.O.X.. | inarow --size 3
inarow --json explained.txt
inarow missing.in valdiate
inarow --size 0

# These commands test boxes, shapes and morris.
echo '3x3x3 3/X../.O./...//.../.X./...//O../.../..X' | inarow --json --moves
echo 'XX/../OO/../X./../../.O' | inarow --size 2x2x2 --json
echo 'X./../../.O/../../../..' | inarow --size 2^4 --json
echo '.XO/XXO/XO.' | inarow --shape tippy --json --moves
inarow --shape XX/X. --json bare.in
inarow --rule morris --json --moves bare.in
inarow --rule morris-adjacent --json bare.in
echo 'XXX/OO./..O' | inarow --rule morris-adjacent --json --moves

# These commands solve positions.
inarow solve small.in
inarow solve --json --all --shortest small.in
inarow solve --first o --expect draw bare.in
inarow solve --empty --size 5 -m 4 --json
inarow solve --empty --size 3x3x3 --json --shortest
inarow solve --empty --size 4 --shape L4 --json --shortest
inarow solve --empty --rule morris-adjacent --json --all
echo 'XO./OX./XO.' | inarow solve --rule morris --to-move o --json
inarow solve --empty --size 15 --nodes 1
inarow solve --json fixtures/pasted/csv-empty-cells.txt

# These commands write and verify proofs.
inarow solve --empty --size 4 -m 3 --proof - | inarow verify -
echo XX./.../... | inarow solve --proof -
sed 's/^claim X/claim O/' win.proof | inarow verify -
sed 's/^inarow-proof 1/inarow-proof 999/' win.proof | inarow verify -

# These commands replay records, play games and count positions.
inarow replay --json fixtures/game.psq
inarow replay --board fixtures/game.psq | inarow --json
inarow replay --rule renju --lines --json fixtures/records/renju.txt
echo h8i9h8 | inarow replay --json
echo '1 1/2 2/9 9' | inarow replay --size 3 --json
echo b2 b3 a1 c3 a3 a2 c1 | inarow replay --size 3 --review both --nodes 100000 --json
echo '1 1/1 1/undo/9 9/2 2/1 1/1 2/1 3/3 2' | inarow play --size 3
echo '3 3' | inarow play --from fixtures/pasted/bars-and-underscores.txt
inarow play --size 3 --computer both --nodes 100000
inarow count --size 3x4 -m 3 --json
inarow count --rule morris --json
inarow count --json

# These commands test the tools for contests.
inarow validate many.in
inarow validate --protocol kattis fixtures/rules.ans
inarow check fixtures/rules.in fixtures/rules.ans
inarow check many.in fixtures/rules.ans
inarow check --protocol testlib many.in fixtures/rules.ans fixtures/rules.ans
inarow gen --seed 9 --cases 99 | inarow validate
inarow gen --seed 9 --cases 9 --kind o-wins | inarow
inarow stress -- true
"""


@dataclass(frozen=True)
class Call:
    """A command to compare. If `lenient`, the new binary may accept input that the old refused."""

    command: str
    lenient: bool = False


def commands(text: str) -> list[str]:
    return [line for line in text.splitlines() if line and not line.startswith("#")]


def every_call(folder: Path) -> Iterator[Call]:
    yield from map(Call, commands(CALLS))
    for fixtures, subcommand in [("pasted", "classify"), ("records", "replay")]:
        with (folder / "fixtures" / fixtures / "cases.tsv").open(encoding="utf-8") as table:
            for case in csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE):
                path = f"fixtures/{fixtures}/{case['file']}"
                for output in ["", " --json"]:
                    command = f"inarow {subcommand} {path} {case['arguments']}{output}"
                    yield Call(command, lenient=case["result"].startswith("says"))
    for proof in sorted(folder.rglob("*.proof")):
        yield Call(f"inarow verify {proof.relative_to(folder)}")
    for game in sorted(folder.glob("*.game")):
        # A saved game starts with a comment that contains the command to replay the game.
        replay = game.read_text(encoding="utf-8").splitlines()[0].removeprefix("# ")
        yield Call(f"{replay} --json {game.name}")


def run(command: str, side: str, folder: Path) -> subprocess.CompletedProcess[str]:
    """Runs a shell command in `folder`, with the "old" or "new" `inarow` as chosen by `side`."""
    return subprocess.run(
        ["sh", "-c", command],
        cwd=folder,
        env=os.environ | {"PATH": f"{folder / side}{os.pathsep}{os.environ['PATH']}"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=300,
        check=False,
    )


def answers(output: str) -> list[Any]:
    """Returns the verdict lines and parsed JSON objects in `output`, and drops all other lines."""
    return [
        json.loads(line) if line.startswith("{") else line
        for line in output.splitlines()
        if line.startswith("{") or line in VERDICTS or line in WORDS
    ]


def keeps_value(old: Any, new: Any) -> bool:
    """Returns whether the output value `new` is compatible with `old`. Objects may gain keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        return all(key in new and keeps_key(key, old, new) for key in old)
    if isinstance(old, list) and isinstance(new, list):
        return len(old) == len(new) and all(map(keeps_value, old, new))
    return type(old) is type(new) and old == new


def keeps_key(key: str, old: dict[str, Any], new: dict[str, Any]) -> bool:
    before, after = old[key], new[key]
    if key in FREE_KEYS:
        return type(before) is type(after)
    if key in EVIDENCE_KEYS and old["verdict"] == "ERROR":
        return isinstance(after, list) and bool(before) == bool(after)
    if key in EVIDENCE_KEYS or key == "options":
        return (
            isinstance(after, list)
            and len(before) == len(after)
            and all(any(keeps_value(item, other) for other in after) for item in before)
        )
    return keeps_value(before, after)


def broken_promise(call: Call, folder: Path) -> str | None:
    old, new = (run(call.command, side, folder) for side in ["old", "new"])
    if call.lenient and old.returncode == 2 and new.returncode in (0, 2):
        return None
    if old.returncode != new.returncode:
        return f"the status was {old.returncode}, and is {new.returncode}\n{new.stderr}"
    pairs = zip_longest(answers(old.stdout), answers(new.stdout))
    for number, (before, after) in enumerate(pairs, start=1):
        if not keeps_value(before, after):
            return f"answer {number}\n  was {json.dumps(before)}\n  is  {json.dumps(after)}"
    return None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("old", type=Path, help="the released binary")
    parser.add_argument("new", type=Path, help="the binary to check")
    parser.add_argument("fixtures", type=Path, help="the release's folder of fixtures")
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        shutil.copytree(arguments.fixtures, folder / "fixtures")
        for side, binary in [("old", arguments.old), ("new", arguments.new)]:
            (folder / side).mkdir()
            (folder / side / "inarow").symlink_to(binary.resolve(strict=True))
        for command in commands(SET_UP):
            if (result := run(command, "old", folder)).returncode != 0:
                sys.exit(f"the old binary fails at: {command}\n{result.stderr}")

        calls = list(every_call(folder))
        broken = 0
        for call in calls:
            if fault := broken_promise(call, folder):
                print(f"differs: {call.command}\n  {fault}")
                broken += 1
    print(f"{len(calls) - broken} of {len(calls)} calls keep the promises of the last release")
    return 1 if broken else 0


if __name__ == "__main__":
    sys.exit(main())
