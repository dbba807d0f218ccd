"""The tagger as a torch network, and its CRF loss."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from skillsift.methods.tagger.decoding import FORBIDDEN, INSIDE, OUTSIDE
from skillsift.runtime.network import Floats
from skillsift.training.sentences import UNLABELLED


class TaggerNetwork(nn.Module):
    def __init__(self, encoder: nn.Module, width: int, layers: int) -> None:
        super().__init__()
        self.encoder = encoder
        self.dropout = nn.Dropout(0.1)
        self.head = nn.Linear(width, layers * 3)
        self.transitions = nn.Parameter(torch.zeros(layers, 3, 3))

    def forward(self, input_ids: Tensor, mask: Tensor | None = None) -> Tensor:
        """Scores of shape (batch, subwords, layers, 3)."""
        vectors = self.encoder(input_ids=input_ids, attention_mask=mask).last_hidden_state
        scores: Tensor = self.head(self.dropout(vectors)).unflatten(-1, (-1, 3))
        return scores

    def score(self, sequences: Sequence[Sequence[int]]) -> Tensor:
        ids = self.padded(sequences, -1)
        scores: Tensor = self(ids.clamp(min=0), (ids >= 0).long())
        return scores

    def padded(self, rows: Sequence[Sequence[object]], filler: int) -> Tensor:
        tensors = [torch.tensor(row) for row in rows]
        batch = nn.utils.rnn.pad_sequence(tensors, batch_first=True, padding_value=filler)
        return batch.to(self.transitions.device)

    @torch.no_grad()
    def run(self, sequences: Sequence[Sequence[int]]) -> list[Floats]:
        """What the exported network would answer."""
        self.eval()
        order = sorted(range(len(sequences)), key=lambda number: len(sequences[number]))
        outputs: dict[int, Floats] = {}
        for first in range(0, len(order), 32):
            batch = order[first : first + 32]
            scores = self.score([sequences[number] for number in batch])
            outputs.update(zip(batch, scores.cpu().numpy(), strict=True))
        return [outputs[number] for number in range(len(sequences))]

    def loss(self, scores: Tensor, tags: Tensor) -> Tensor:
        """Negative log-likelihood of (batch, words, layers) tags, with O around each sentence."""
        transitions = self.transitions.clone()
        transitions[:, OUTSIDE, INSIDE] = FORBIDDEN
        layers = torch.arange(len(transitions), device=tags.device)
        labelled = tags != UNLABELLED
        tags = tags.clamp(min=0)

        previous = torch.full_like(tags[:, 0], OUTSIDE)
        gold = (scores.gather(-1, tags[..., None])[..., 0] * labelled).sum(dim=1)
        sums = torch.full_like(scores[:, 0], FORBIDDEN)
        sums[..., OUTSIDE] = 0.0
        for word in range(tags.shape[1]):
            active = labelled[:, word]
            gold = gold + transitions[layers, previous, tags[:, word]] * active
            previous = torch.where(active, tags[:, word], previous)
            step = (sums[..., None] + transitions).logsumexp(dim=-2) + scores[:, word]
            sums = torch.where(active[..., None], step, sums)
        gold = gold + transitions[layers, previous, OUTSIDE]
        return ((sums + transitions[..., OUTSIDE]).logsumexp(dim=-1) - gold).sum()
