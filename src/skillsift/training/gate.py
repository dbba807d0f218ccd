"""Train the tagger's gate on which sentences hold a span."""

import math
from collections.abc import Sequence
from random import Random

import numpy as np
import torch
from torch import Tensor, nn

from skillsift.methods.tagger.gate import SHORTEST_GATED, Gate
from skillsift.training.optimising import padded, similar_length_batches

_FEATURES = 16
_STEPS = 2000
_BATCH = 64
_HELD_OUT = 0.15
# The share of held-out spans that may lie in sentences that the gate sets aside.
_LOST_SPANS = 0.004


def train_gate(
    embeddings: Tensor, rows: Sequence[tuple[list[int], int]], random: Random
) -> Gate | None:
    """`rows` are subword ids and their number of spans. None if too few can be held out.

    Features come from the encoder's embeddings, so subwords that no row has get sensible ones.
    """
    rows = random.sample(rows, len(rows))
    cut = round(_HELD_OUT * len(rows))
    held_out = [ids for ids, spans in rows[:cut] for _ in range(spans)]
    if len(held_out) < 1 / _LOST_SPANS:
        return None
    width = embeddings.shape[1]
    embeddings = nn.functional.layer_norm(embeddings.detach().cpu(), (width,))
    features = nn.Sequential(
        nn.Linear(width, 64), nn.ReLU(), nn.Dropout(0.2), nn.Linear(64, _FEATURES)
    )
    output = nn.Linear(_FEATURES, 1)
    optimiser = torch.optim.AdamW([*features.parameters(), *output.parameters()], lr=2e-3)
    long = [row for row in rows[cut:] if len(row[0]) >= SHORTEST_GATED]
    for _ in range(math.ceil(_STEPS * _BATCH / max(len(long), _BATCH))):
        for batch in similar_length_batches(long, lambda row: len(row[0]), _BATCH, random):
            ids = padded([row[0] for row in batch], -1, embeddings.device)
            mask = (ids >= 0)[..., None]
            left, right = features(embeddings[ids]).chunk(2, dim=-1)
            means = (left * mask).sum(dim=1) / mask.sum(dim=1)
            scores = output(torch.cat([means, right.masked_fill(~mask, -1e4).amax(dim=1)], dim=1))
            wanted = torch.tensor([[float(row[1] > 0)] for row in batch])
            nn.functional.binary_cross_entropy_with_logits(scores, wanted).backward()
            optimiser.step()
            optimiser.zero_grad()
    with torch.no_grad():
        table = features.eval()(embeddings).half().float().numpy()
        weights = output.weight[0].detach().numpy()
    lowest = np.sort(Gate(table, weights, 0.0).scores(held_out))[int(_LOST_SPANS * len(held_out))]
    return Gate(table, weights, float(lowest)) if np.isfinite(lowest) else None
