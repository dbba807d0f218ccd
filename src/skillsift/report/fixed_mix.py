"""Shares as they would be if every group had kept its part of the postings throughout."""

from typing import Any

import numpy as np

# How many postings' worth of the group's usual share steady the variance of a thin cell.
_STEADYING = 2


def at_fixed_mix(counts: Any, postings: Any, effective: Any) -> tuple[Any, Any]:
    """The share and its variance at each time, from arrays of groups by times.

    This is direct standardisation. Where a group posted nothing, it is taken to stand as far
    from its usual share as the other groups do from theirs; leaving it out would change the mix.
    A time at which no group posted gets NaN.
    """
    total = postings.sum(axis=1, keepdims=True)
    weights, usual = total / total.sum(), counts.sum(axis=1, keepdims=True) / total
    present = weights * (postings > 0)
    with np.errstate(invalid="ignore"):
        present = present / present.sum(axis=0)
    shares = counts / np.maximum(postings, 1)
    share = (weights * usual).sum() + (present * (shares - usual)).sum(axis=0)
    # A cell of one posting has a share of 0 or 1, which would claim to be certain.
    seen = effective.sum(axis=1, keepdims=True)
    prior = (usual * seen + 0.5) / (seen + 1)
    steadied = (shares * effective + prior * _STEADYING) / (effective + _STEADYING)
    variance = (present**2 * steadied * (1 - steadied) / np.maximum(effective, 1)).sum(axis=0)
    return np.clip(share, 0, 1), variance
