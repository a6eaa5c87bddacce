#!/usr/bin/env python3
"""Wrong: it never asks whether one move can have made all of the winner's lines."""
import re
import sys

words = iter(sys.stdin.read().split())
for _ in range(int(next(words))):
    n, m = int(next(words)), int(next(words))
    text = "|".join(next(words) for _ in range(n))
    lead = text.count("X") - text.count("O")
    gaps = 0, n - 1, n, n + 1
    winners = [p for p in "XO" if any(re.search(f"{p}(.{{{gap}}}{p}){{{m - 1}}}", text) for gap in gaps)]
    if lead not in (0, 1) or winners not in ([], ["OX"[lead]]):
        print("ERROR")
    elif winners:
        print(winners[0], "WINS")
    else:
        print("IN PROGRESS" if "." in text else "DRAW")
