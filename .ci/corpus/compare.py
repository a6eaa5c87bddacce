"""Runs two binaries on a seeded corpus of board files, and counts their differences by kind.

The exit status is 1 if the new binary crashes, or if its answers or status differ on an undamaged
sample that the old binary read correctly. Differences that corrections.py expects are allowed.
"""

import argparse
import sys
from collections.abc import Iterable
from functools import partial
from multiprocessing import Pool
from pathlib import Path

from forms import make_sample
from kinds import kind_of
from reading import Cache, Reading, read
from report import Report, Result, describe
from sample import Sample

FAILURES_SHOWN = 5


def compare(old: Path, new: Path, task: tuple[Sample, Reading | None]) -> Result:
    sample, cached = task
    before, after = cached or read(old, sample), read(new, sample)
    return Result(kind_of(sample, before, after), sample, before, after)


def compare_all(old: Path, new: Path, samples: Iterable[Sample], cache: Cache, jobs: int) -> Report:
    report = Report()
    tasks = ((sample, cache.get(sample)) for sample in samples)
    with Pool(jobs) as pool:
        for result in pool.imap(partial(compare, old, new), tasks, chunksize=50):
            cache.put(result.sample, result.old)
            report.add(result)
    cache.save()
    return report


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("old", type=Path, help="the released binary")
    parser.add_argument("new", type=Path, help="the binary to check")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=2000, help="how many samples to make")
    parser.add_argument("--cache", type=Path, help="a file that keeps what the old binary said")
    parser.add_argument("--examples", type=Path, help="a folder for examples of each kind")
    parser.add_argument("--jobs", type=int, default=1, help="how many samples to read at once")
    arguments = parser.parse_args()

    old, new = arguments.old.resolve(strict=True), arguments.new.resolve(strict=True)
    samples = (make_sample(arguments.seed, number) for number in range(arguments.count))
    report = compare_all(old, new, samples, Cache(old, arguments.cache), arguments.jobs)
    failures = report.failing_examples()
    if arguments.examples:
        report.write_examples(arguments.examples)
    else:
        for result in failures[:FAILURES_SHOWN]:
            print(describe(result))
    print(report.table())
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
