"""The training loop, which can be stopped and taken up again."""

import time
from collections import Counter

import numpy as np
import torch
from torch.optim import swa_utils

from tilewright.screenshots.digits import WINDOW, levelled
from training.boards.examples import SPARE, view_of
from training.boards.networks import store
from training.muon import Muon

_RATE, _WARM_UP, _COOLING = 0.006, 60, 0.55
_SAVED_EVERY = 250


def view_batch(rng, scenes, backdrops):
    views = [view_of(rng, scene, backdrops) for scene in rng.choices(scenes, k=32)]
    return [np.stack(each) for each in zip(*views, strict=True)]


def window_batch(rng, windows, answers):
    chosen = rng.arrays.integers(len(windows), size=128)
    x, y = rng.arrays.integers(SPARE + 1, size=2)
    inputs = levelled(windows[chosen, y : y + WINDOW, x : x + WINDOW])
    mixes = np.eye(3, dtype=np.float32)[rng.arrays.random((len(chosen), 3)).argsort()]
    mixes *= rng.arrays.choice([-1, 1], (len(chosen), 1, 1))
    return (inputs.reshape(len(chosen), -1, 3) @ mixes).reshape(inputs.shape), answers[chosen]


def fit(network, batch, steps, checkpoint, target):
    """Train up to `steps`. `batch` gives the inputs and the answers for a step's number."""
    network = network.to(memory_format=torch.channels_last)
    named = dict(network.named_parameters())
    matrices = [named.pop(name) for name in list(named) if name.endswith("matrix")]
    optimisers = [
        Muon(matrices, _RATE, 0.1),
        torch.optim.AdamW(named.values(), _RATE, (0.9, 0.98), weight_decay=0.01, fused=True),
    ]
    averaged = swa_utils.AveragedModel(
        network, multi_avg_fn=swa_utils.get_ema_multi_avg_fn(0.9), use_buffers=True
    )
    kept, done, totals = [network, averaged, *optimisers], 0, Counter()
    if checkpoint.exists():
        done, states = torch.load(checkpoint)
        for each, state in zip(kept, states, strict=True):
            each.load_state_dict(state)
    is_quick_in_bfloat = torch.cpu.get_capabilities().get("avx512_bf16", False)
    for step in range(done + 1, steps + 1):
        inputs, answers = map(torch.from_numpy, batch(step))
        inputs = inputs.permute(0, 3, 1, 2)
        rate = _RATE * min(step / _WARM_UP, 1, (1.01 - step / steps) / _COOLING)
        with torch.autocast("cpu", enabled=is_quick_in_bfloat):
            outputs = network(inputs)
        losses = network.losses(outputs.float(), answers)
        sum(losses.values()).backward()
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = rate
            with torch.autocast("cpu", enabled=is_quick_in_bfloat):
                optimiser.step()
            optimiser.zero_grad()
        totals.update({name: loss.item() / _SAVED_EVERY for name, loss in losses.items()})
        if step % 10 == 0:
            averaged.update_parameters(network)
        if step % _SAVED_EVERY == 0 or step == steps:
            torch.save((step, [each.state_dict() for each in kept]), checkpoint.with_suffix(".new"))
            checkpoint.with_suffix(".new").replace(checkpoint)
            store(averaged.module, inputs[:1], target)
            report = "  ".join(f"{name} {total:.3f}" for name, total in totals.items())
            print(f"{step:6}  {time.process_time():5.0f} s  {report}", flush=True)
            totals.clear()
