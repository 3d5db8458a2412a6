"""The same network, sampled softmax and optimisers in PyTorch, written for speed."""

import numpy as np
import torch
from torch.nn import functional

from lmcore.neural.network.learning import FIRST_SQUARES, TINY, Steps
from lmcore.neural.network.parameters import Parameters


class TorchNetwork:
    def __init__(self, start: Parameters, full_softmax: bool = False) -> None:
        torch.set_num_threads(1)
        torch.manual_seed(0)
        self.net, self.full_softmax = start.copy(), full_softmax
        self.C, *self.layers, self.b = map(torch.from_numpy, self.net)  # They share its memory.
        self.adamw = torch.optim.AdamW(
            [w.requires_grad_() for w in self.layers], eps=TINY, fused=True
        )
        self.squares = [torch.full_like(self.b, first) for first in FIRST_SQUARES]

    def learn(self, steps: Steps) -> None:
        data = steps.histories, steps.targets, steps.samples[:, :, 0]
        batches = zip(*(torch.from_numpy(array.astype(np.int64)) for array in data), strict=True)
        log_chance = torch.from_numpy(steps.log_chance)
        for step, (histories, targets, sample) in enumerate(batches, steps.first):
            # Only the rows that this step meets get a gradient, which beats sparse embeddings.
            wanted = torch.cat([histories.flatten(), targets, sample])
            rows, at = (
                (slice(None), wanted) if self.full_softmax else wanted.unique(return_inverse=True)
            )
            at_histories, at_targets, at_sample = at.split(
                [histories.numel(), len(targets), len(sample)]
            )
            vectors, biases = self.C[rows].requires_grad_(), self.b[rows].requires_grad_()

            z = self._forward(
                functional.embedding(at_histories, vectors).view(len(targets), -1), steps
            )
            if self.full_softmax:
                scores, labels = functional.linear(z, vectors, biases), targets
            else:
                corrected = biases[at_sample] - log_chance[sample]
                others = functional.linear(z, functional.embedding(at_sample, vectors), corrected)
                others.masked_fill_(targets[:, None] == sample, -1e9)
                true = (z * functional.embedding(at_targets, vectors)).sum(1) + biases[at_targets]
                scores, labels = torch.cat([true[:, None], others], 1), torch.zeros_like(targets)
            self.adamw.zero_grad()
            functional.cross_entropy(scores, labels, reduction="sum").backward()

            left = 1 - step / steps.total
            self.adamw.param_groups[0].update(lr=left * steps.rate, weight_decay=steps.decay)
            self.adamw.step()
            self._adagrad(rows, vectors.grad, biases.grad, left * steps.vector_rate)

    def _forward(self, x: torch.Tensor, steps: Steps) -> torch.Tensor:
        H, d, U, W = self.layers  # noqa: N806
        x = functional.dropout(x, steps.dropout)
        a = functional.dropout(torch.addmm(d, x, H).relu_(), steps.dropout)
        return torch.addmm(a @ U, x, W)

    def _adagrad(
        self, rows: torch.Tensor, of_vectors: torch.Tensor, of_biases: torch.Tensor, rate: float
    ) -> None:
        vector_squares, bias_squares = self.squares
        vector_squares[rows] += of_vectors.square().mean(1)
        self.C[rows] -= of_vectors * (rate * vector_squares[rows].rsqrt())[:, None]
        bias_squares[rows] += of_biases.square()
        self.b[rows] -= of_biases * rate * bias_squares[rows].rsqrt()
