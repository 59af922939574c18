"""Muon: momentum, with each step made nearly orthogonal by Newton-Schulz iteration.

PyTorch's own iterates in bfloat16, which most processors emulate slowly.
"""

import torch

MOMENTUM = 0.95
QUINTIC, ITERATIONS = (3.4445, -4.775, 2.0315), 5
SIZE_OF_ADAMS_STEPS = 0.2


class Muon(torch.optim.Optimizer):
    def __init__(self, matrices, lr, weight_decay):
        super().__init__(matrices, {"lr": lr, "weight_decay": weight_decay})

    @torch.no_grad()
    def step(self):
        (group,) = self.param_groups
        for matrix in group["params"]:
            velocity = self.state[matrix].setdefault("velocity", torch.zeros_like(matrix))
            velocity.lerp_(matrix.grad, 1 - MOMENTUM)
            direction = _orthogonalised(matrix.grad.lerp(velocity, MOMENTUM))
            size = SIZE_OF_ADAMS_STEPS * max(matrix.shape) ** 0.5
            matrix -= group["lr"] * (size * direction + group["weight_decay"] * matrix)


def _orthogonalised(matrix):
    if len(matrix) > matrix.shape[1]:  # The same result, from a smaller Gram matrix.
        return _orthogonalised(matrix.T).T
    a, b, c = QUINTIC
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(ITERATIONS):
        gram = matrix @ matrix.T
        matrix = a * matrix + (b * gram + c * gram @ gram) @ matrix
    return matrix
