"""Builds one sample from a seed, choosing its boards, format, flags, damage and encoding."""

import re
from collections.abc import Callable
from random import Random

import arrays
import layouts
import pictures
import tables
from boards import random_board, random_size, size_of
from corrections import corrections
from damage import DAMAGES, choose_target
from plan import Plan, untagged
from sample import Sample, judged

DAMAGED_SHARE = 0.4

# The formats in which test boards are written. Each entry has a category such as "picture", the
# function that writes boards in that format, and how often it is picked relative to the others.
FORMS: list[tuple[str, Callable[[Plan], str], int]] = [
    ("picture", pictures.touching, 6),
    ("picture", pictures.spaced, 11),
    ("picture", pictures.course_work, 2),
    ("picture", pictures.bars, 11),
    ("picture", pictures.underlined, 1),
    ("picture", pictures.bracketed, 1),
    ("picture", pictures.framed, 11),
    ("picture", pictures.markdown, 4),
    ("picture", pictures.explained, 3),
    ("array", arrays.json, 7),
    ("array", arrays.objects, 4),
    ("array", arrays.python, 4),
    ("array", arrays.numpy, 3),
    ("array", arrays.other_languages, 3),
    ("table", tables.table, 13),
    ("table", tables.board_a_line, 4),
    ("layout", layouts.bare, 5),
    ("layout", layouts.counted, 3),
    ("layout", layouts.headers, 4),
]


def random_plan(dice: Random) -> Plan:
    size = random_size(dice)
    count = dice.choice([1, 1, 1, 2, 2, 3, 4])
    sizes = [size] * count
    if dice.random() < 0.1:
        sizes[1:] = [random_size(dice) for _ in sizes[1:]]
    win_length = dice.choice([None, None, 3, 3, 4, 5, dice.randint(1, 7)])
    return Plan(
        dice, [random_board(dice, it, win_length or min(*it, 5)) for it in sizes], win_length
    )


def add_flags(plan: Plan) -> None:
    sizes = {size_of(board) for board in plan.boards}
    if len(sizes) == 1 and not plan.states_size and (plan.needs_size or plan.dice.random() < 0.3):
        rows, cols = sizes.pop()
        plan.flags += ["--size", str(rows) if rows == cols else f"{rows}x{cols}"]
    if plan.win_length and not plan.states_win_length:
        plan.flags += ["-m", str(plan.win_length)]
    if plan.dice.random() < 0.25:
        plan.flags += ["--expect", "legal,error"]


def saved(plan: Plan, text: str) -> tuple[str, str]:
    """Returns `text` with the random changes that an editor or chat might make, and an encoding."""
    if plan.has("indented", 0.1):
        # Do not indent with a tab if the text already has tabs, since that would add a column.
        indent = plan.pick("  ", "    ", " ", " " if "\t" in text else "\t")
        text = re.sub(r"(?m)^(?=.)", indent, text)
    elif plan.has("quoted with >", 0.01):
        text = re.sub(r"(?m)^", "> ", text)
    if plan.has("trimmed lines", 0.25):
        text = re.sub(r"(?m) +$", "", text)
    elif plan.has("trailing spaces", 0.03):
        text = re.sub(r"(?m)(?<=.)$", plan.pick(" ", "   "), text)
    if plan.has("empty lines above", 0.05):
        text = "\n" * plan.pick(1, 2) + text
    text += plan.pick("\n", "\n", "\n", "\n", "\n\n", "")
    if plan.has("CRLF", 0.12):
        text = text.replace("\n", "\r\n")
    elif plan.has("CR", 0.02):
        text = text.replace("\n", "\r")
    elif "#" not in text and plan.has("slashes", 0.05):
        text = text.rstrip("\n").replace("\n", "/") + "\n"
    if plan.has("Ctrl-Z", 0.01):
        text += "\x1a"
    if plan.has("a byte order mark", 0.04):
        return "\ufeff" + text, plan.pick("utf-8", "utf-8", "utf-16-le", "utf-16-be")
    return text, "utf-8"


def make_sample(seed: int, number: int) -> Sample:
    """Returns sample `number` of the corpus for `seed`. Each sample is generated independently."""
    name = f"{seed}-{number}"
    plan = random_plan(Random(name))
    family, draw, _ = plan.dice.choices(FORMS, [weight for *_, weight in FORMS])[0]
    drawn = draw(plan)
    add_flags(plan)
    damage = plan.pick(*DAMAGES) if plan.dice.random() < DAMAGED_SHARE else None
    harmed, readings = DAMAGES[damage](choose_target(plan, drawn)) if damage else (drawn, [])
    text, encoding = saved(plan, untagged(harmed))
    return Sample(
        name=name,
        form=f"{family} {draw.__name__.replace('_', ' ')}",
        habits=plan.habits,
        text=text,
        encoding=encoding,
        flags=plan.flags,
        truth=[judged(board, plan.win_length) for board in plan.boards],
        damage=damage,
        also_right=[[judged(board, plan.win_length) for board in it] for it in readings],
        corrections=corrections(plan, family, drawn, damage),
    )
