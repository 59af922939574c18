"""Fit the network of `vision/crossings.py`, on the lines and seams of generated sheets."""

import numpy as np
import torch

from tilewright.vision.crossings import NETWORK, REACH, seam_lines, signals
from tilewright.vision.levels import luma
from training.fitting import store

SHEETS, PASSES = 3000, 30
FILTERS, SUMS, WIDTH = 12, 16, 48
_PIXELS_IN_BATCH = 30_000
_CUT, _JOIN = range(2)
_PLAIN_FORMS = ("sheet", "margin", "taller strip", "worn", "resized", "shredded", "never scrambled")


def examples(case, rng):
    """Rows of (lines, which question, its answer), from both directions of a sheet."""
    if case.form not in _PLAIN_FORMS or not case.tops:
        return
    sheet, layout, lefts, tops = case.source, case.layout, case.lefts, case.tops
    places = np.arange(layout.size).reshape(layout.shape)
    for _ in range(2):
        yield from _cuts(case, sheet, case.order[places], tops, rng)
        if case.form != "taller strip" and len(tops) > 1:
            yield from _joins(sheet, layout, places, lefts, tops, rng)
        sheet, layout, places, lefts, tops = sheet.swapaxes(0, 1), layout.T, places.T, tops, lefts


def _cuts(case, sheet, cells, tops, rng):
    """Cuts, against the boundaries beside them, the most sudden of the others, and any."""
    lines, is_cut = luma(sheet), np.zeros(len(sheet), bool)
    homes = np.array(np.divmod(cells, case.frame[1]))
    step = np.diff(np.divmod(np.argsort(case.order)[cells], case.frame[1]), axis=1)
    is_cut[tops[1:]] = np.any(np.diff(homes, axis=1) != step, axis=(0, 2))
    unknown = np.zeros(len(sheet) + 1, bool)
    if case.form == "margin" and len(tops) > 1:
        unknown[2 * tops[-1] - tops[-2]] = True
    if case.form == "resized":
        unknown[np.add.outer(tops, (-1, 1))] = True
    inner = np.arange(REACH, len(sheet) - REACH)
    others = inner[~is_cut[inner] & ~unknown[inner]]
    steps = np.abs(np.diff(lines, axis=0, prepend=0)).mean(axis=1)
    sudden = steps / (1 + np.roll(steps, 1) + np.roll(steps, -1))
    cuts = rng.permutation(inner[is_cut[inner]])[:4]
    near = np.intersect1d(cuts + rng.choice([-3, -2, -1, -1, 1, 1, 2, 3], len(cuts)), others)[:2]
    suddenest = rng.permutation(others[np.argsort(-sudden[others])[:12]])[:4]
    for row in [*cuts, *near, *suddenest, *rng.choice(others, 2)]:
        yield lines[row - REACH : row + REACH], _CUT, is_cut[row]


def _joins(sheet, layout, places, lefts, tops, rng):
    """Pieces with their true neighbours, with strangers, and with the likest stranger."""
    height = min(np.diff(tops))
    width = min(np.diff(lefts), default=sheet.shape[1])
    corners = {
        places[row, col]: (top, left)
        for row, top in enumerate(tops)
        for col, left in enumerate(lefts)
    }
    if max(tops) + height > len(sheet) or max(lefts) + width > sheet.shape[1]:
        return
    pieces = np.stack(
        [sheet[y : y + height, x : x + width] for _, (y, x) in sorted(corners.items())]
    )
    pairs = np.stack([layout[:-1].ravel(), layout[1:].ravel()], axis=1)
    for upper, lower in rng.permutation(pairs)[:6]:
        strangers = np.setdiff1d(np.arange(len(pieces)), [lower])
        misfits = np.abs(luma(pieces[strangers, 0]) - luma(pieces[upper, -1])).mean(axis=1)
        stranger = strangers[misfits.argmin()] if rng.random() < 0.4 else rng.choice(strangers)
        for other in (lower, stranger):
            yield seam_lines(pieces[[upper]], pieces[[other]])[:, 0], _JOIN, other == lower


def _batches(rows, rng):
    """The lines of several examples end to end. Some are mirrored, and some fainter."""
    order = rng.permutation(len(rows))
    ends = np.cumsum([rows[index][0].shape[1] for index in order])
    for some in np.split(order, np.flatnonzero(np.diff(ends // _PIXELS_IN_BATCH)) + 1):
        lines, questions, answers = zip(*(rows[index] for index in some), strict=True)
        lengths = np.array([each.shape[1] for each in lines])
        gains = np.minimum(rng.uniform(0.3, 2.5, len(some)), 1).astype(np.float32)
        joined = (np.hstack(lines) * gains.repeat(lengths))[:: rng.choice([-1, 1])]
        inputs = np.vstack(signals(joined))
        ends_of_lines = np.append(lengths.cumsum() - 1, lengths.cumsum() - lengths)
        inputs[2 * REACH - 1 : -3, ends_of_lines] = 0  # No differences along, from one to the next.
        yield map(torch.tensor, (inputs.T.copy(), lengths, questions, np.float32(answers)))


def fit(cases):
    torch.manual_seed(0)
    torch.set_num_threads(1)
    rng = np.random.default_rng(0)
    rows = [
        (np.rint(lines).astype(np.uint8), question, answer)
        for case in cases(SHEETS, rare={})
        for lines, question, answer in examples(case, rng)
    ]
    count = len(signals(np.zeros((2 * REACH, 3), np.float32)))
    filters, mixing = torch.nn.Linear(count, FILTERS, False), torch.nn.Linear(count + FILTERS, SUMS)
    first, second = torch.nn.Linear(2 * SUMS, WIDTH), torch.nn.Linear(WIDTH, 2)
    parameters = torch.nn.ModuleList([filters, mixing, first, second]).parameters()
    optimiser = torch.optim.AdamW(parameters, 0.01, (0.9, 0.99), weight_decay=0.01)
    steps = PASSES * (sum(lines.shape[1] for lines, *_ in rows) // _PIXELS_IN_BATCH + 2)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.02, steps, pct_start=0.1)
    for number in range(PASSES):
        losses = []
        for inputs, lengths, questions, answers in _batches(rows, rng):
            seen = mixing(torch.hstack([inputs, filters(inputs)]).abs()).relu()
            owners = torch.repeat_interleave(lengths)
            sums = torch.zeros(len(lengths), SUMS).index_add(0, owners, seen)
            pooled = torch.hstack([sums.log1p(), (sums / lengths[:, None] + 0.01).log()])
            odds = second(first(pooled / 3).tanh()).gather(1, questions[:, None])[:, 0] * 2
            loss = torch.nn.functional.binary_cross_entropy_with_logits(odds, answers)
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
            losses.append(loss.item())
        print(f"Pass {number + 1} of {PASSES}: loss {np.mean(losses):.4f}", flush=True)
    layers = [filters.weight, mixing.weight, mixing.bias, first.weight.T / 3, first.bias]
    layers += [2 * second.weight.T, 2 * second.bias]
    store(NETWORK, [layer.detach().numpy() for layer in layers])
