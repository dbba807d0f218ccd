"""Train the network that `ZoneModel` runs."""

from collections import Counter
from random import Random

import numpy as np
import torch
from qualifiers.postings import OPTIONAL
from qualifiers.rearranging import rearranged
from torch import nn

from skillsift.qualifying.features import Table
from skillsift.qualifying.zones import LAYERS, MEMBERS, ZONES, ZoneModel, layout_features

WIDTH, STATE = 12, 20
EPOCHS, BATCH, RATE = 8, 24, 0.01
FEATURE_DROPOUT = 0.3
FEWEST_POSTINGS = 6
LENGTHS = (1, 2, 3, 5, 8, 12, 16, 20, 25, 30, 40, 50, 60)
UNKNOWN = -100


class Dense(nn.Module):
    """A linear layer for each member, over inputs of shape (member, posting, sentence, width)."""

    def __init__(self, inputs, outputs):
        super().__init__()
        self.weight = nn.Parameter(torch.randn(MEMBERS, inputs, outputs) / inputs**0.5)
        self.bias = nn.Parameter(torch.zeros(MEMBERS, 1, outputs))

    def forward(self, inputs):
        return self.bias.baddbmm(inputs.flatten(1, 2), self.weight).unflatten(1, inputs.shape[1:3])


class Network(nn.Module):
    def __init__(self, features):
        super().__init__()
        self.vectors = nn.EmbeddingBag(features + 1, MEMBERS * WIDTH, mode="sum", padding_idx=0)
        nn.init.zeros_(self.vectors.weight)
        widths = [2 * WIDTH + 2 * STATE * bool(layer) for layer in range(LAYERS)]
        self.layers = nn.ModuleList(Dense(width, 4 * STATE) for width in widths)
        self.dropout = nn.Dropout(0.2)
        self.output = Dense(2 * WIDTH + 2 * STATE, len(ZONES))
        # Also judging each sentence alone keeps its words from leaning on their neighbours.
        self.alone = Dense(2 * WIDTH, len(ZONES))

    def forward(self, bags, postings):
        sizes = torch.tensor([len(bag) for bag in bags])
        rows = torch.from_numpy(np.concatenate(bags))
        kept = (torch.rand(len(rows)) > FEATURE_DROPOUT) / (1 - FEATURE_DROPOUT)
        weights = kept / sizes.sqrt().repeat_interleave(sizes)
        sums = self.vectors(rows, sizes.cumsum(0) - sizes, weights)
        by_member = sums.tanh().view(-1, MEMBERS, WIDTH).transpose(0, 1)
        states = pooled = self.dropout(by_member.reshape(MEMBERS, postings, -1, 2 * WIDTH))
        for layer in self.layers:
            states = torch.cat([pooled, self.dropout(read_both_ways(layer(states)))], -1)
        return self.output(states).flatten(0, 2), self.alone(pooled).flatten(0, 2)

    def arrays(self):
        state = self.state_dict()
        return {key: state[key].numpy() for key in state if key.startswith(("layers", "output"))}


def read_both_ways(inputs):
    ahead, back = inputs.chunk(2, -1)
    keep, fresh = torch.stack([ahead, back.flip(-2)]).tanh().chunk(2, -1)
    keep = 0.5 + 0.5 * keep
    states = [0]
    for kept, added in zip(keep.unbind(-2), ((1 - keep) * fresh).unbind(-2), strict=True):
        states.append(kept * states[-1] + added)
    ahead, back = torch.stack(states[1:], -2)
    return torch.cat([ahead, back.flip(-2)], -1)


def features_of(posting):
    bags = layout_features(posting.layout, posting.language)
    return list(zip(bags[::2], bags[1::2], strict=True))


def encoded(featured, posting, rows):
    """Each sentence as it stands, as if no heading had been seen above it, and quite alone."""

    def known(bag):
        return np.array([rows[feature] for feature in bag if feature in rows] or [0])

    sentences = []
    for (words, form), zone in zip(featured, posting.zones, strict=True):
        bare = ["#under " if feature.startswith("#under") else feature for feature in form]
        # Without its heading, an optional item reads as a demand.
        is_headed = {"#under preferred", "#under negated"} & set(form) and zone in OPTIONAL
        ways = ((form, zone), (bare, zone), (bare, "required" if is_headed else zone))
        said = known(words)
        sentences.append([((said, known(f)), ZONES.index(z) if z else UNKNOWN) for f, z in ways])
    return sentences


def batches(texts, random):
    """Stretches of equal length, so that none is padded. Short ones stand for short postings."""
    by_length = {}
    for text in texts:
        lengths = [n for n in LENGTHS if n <= len(text)]
        whole = [lengths[-1]] * round(len(text) / lengths[-1])
        for length in [*whole, *[1] * (len(text) // 6), random.choice(lengths[:5])]:
            start = random.randint(0, len(text) - length)
            way = 2 if length == 1 else random.random() < (0.7 if length <= 3 else 0.25)
            stretch = [ways[way] for ways in text[start : start + length]]
            by_length.setdefault(length, []).append(stretch)
    found = []
    for length, group in by_length.items():
        random.shuffle(group)
        size = max(BATCH * 20 // length, BATCH) // 2
        found += (group[n : n + size] for n in range(0, len(group), size))
    random.shuffle(found)
    return found


def learn_zones(postings):
    torch.manual_seed(0)
    random = Random(0)
    postings = [*postings, *rearranged(postings, random)]
    featured = [features_of(posting) for posting in postings]
    counts = Counter(f for text in featured for f in {f for pair in text for b in pair for f in b})
    names = sorted(f for f, n in counts.items() if n >= FEWEST_POSTINGS)
    rows = {name: row for row, name in enumerate(names, 1)}
    texts = [encoded(*pair, rows) for pair in zip(featured, postings, strict=True)]
    network = Network(len(rows))
    steps = [batch for _ in range(EPOCHS) for batch in batches(texts, random)]
    optimiser = torch.optim.AdamW(network.parameters(), RATE, weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, len(steps))
    for batch in steps:
        sentences = [sentence for text in batch for sentence in text]
        gold = torch.tensor([zone for _, zone in sentences]).repeat(MEMBERS)
        scores = network([bag for pair, _ in sentences for bag in pair], len(batch))
        whole, alone = (nn.functional.cross_entropy(s, gold, reduction="sum") for s in scores)
        optimiser.zero_grad()
        ((whole + 0.3 * alone) / len(gold)).backward()
        optimiser.step()
        schedule.step()
    vectors = network.vectors.weight[1:].detach().numpy()
    return ZoneModel(Table.of(names, vectors, steps=31), network.arrays())
