from random import Random

import numpy as np
import pytest

from skillsift.methods.tagger.gate import SHORTEST_GATED

torch = pytest.importorskip("torch", reason="needs the train extra")


def test_the_gate_skips_empty_sentences_and_passes_the_rest():
    from skillsift.training.gate import train_gate

    random = Random(0)
    torch.manual_seed(0)

    def row(has_span):
        ids = [random.randrange(10, 50) for _ in range(random.randrange(SHORTEST_GATED, 30))]
        return ([random.randrange(10), *ids], 1) if has_span else (ids, 0)

    gate = train_gate(torch.randn(50, 32), [row(n % 2) for n in range(4000)], random)
    full, empty = ([row(has_span)[0] for _ in range(200)] for has_span in (True, False))
    assert np.mean(gate.passes(full)) > 0.95
    assert np.mean(gate.passes(empty)) < 0.05
    assert gate.passes([empty[0][:3]]) == [True]
    assert gate.scores(full)[7] == gate.scores(full[7:8])[0]


def test_too_few_sentences_give_no_gate():
    from skillsift.training.gate import train_gate

    assert train_gate(torch.randn(5, 4), [([1, 2], 1)] * 20, Random(0)) is None


def test_imitation_is_best_at_the_teacher_s_scores_and_ignores_padding():
    from skillsift.training.network import imitation_loss

    teacher = torch.randn(1, 4, 2, 3)
    teacher[:, 3] = torch.nan
    scores = teacher.nan_to_num(9.0).requires_grad_()
    imitation_loss(scores, teacher).backward()
    assert scores.grad.abs().max() < 1e-6
    assert imitation_loss(-scores, teacher) > imitation_loss(scores, teacher)
