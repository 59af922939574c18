"""Solves of generated inputs, from seeds, photographs and fonts that nothing was fitted on."""

from collections import Counter, defaultdict

from benchmarks.harness import Table
from tilewright import InputError, jigsaw
from training.jigsaw import canvas, cases
from training.pages.fonts import HELD_OUT

COUNT = 1200


def generated(setup):
    if "photographs" not in setup.peers:
        return "This table needs `--peer photographs=FOLDER`."
    stock = canvas.Stock(sorted(setup.peers["photographs"].iterdir()), HELD_OUT)
    made = (cases.case(seed, stock) for seed in setup.sample(range(COUNT)))
    return tabulated((each.kind, each.form, outcome(each)) for each in made)


def outcome(made):
    """Whether the result is right, and whether it is sure."""
    try:
        result = jigsaw.solve(made.source, **made.options, threads=1)
    except InputError:
        return False, False
    return made.is_restored_by(result), result.sure


def tabulated(outcomes):
    """A row for each kind of sound input, one for all of those, and one for each other form."""
    sound, others, all_sound = defaultdict(Counter), defaultdict(Counter), Counter()
    for kind, form, found in outcomes:
        if form in (*cases.FAULTS, "never scrambled") or kind == "noise":
            others["noise" if kind == "noise" else form][found] += 1
        else:
            sound[kind][found] += 1
            all_sound[found] += 1
    table = Table(["Input", "Count", "Right", "Right and sure", "Wrong and sure"])
    rows = [*sorted(sound.items()), ("all of those", all_sound), *sorted(others.items())]
    for name, counts in rows:
        right = counts[True, True] + counts[True, False]
        table.add(name.capitalize(), counts.total(), right, counts[True, True], counts[False, True])
    return table
