"""Learn zones, needs, degree subjects, years and education from the labelled training postings.

Usage: python corpus/learn_qualifiers.py CORPUS OUT
"""

import sys
from pathlib import Path

from qualifiers.demands import learn_education, learn_experience
from qualifiers.mentions import learn_degrees, learn_mentions, learn_needs
from qualifiers.postings import read_labelled
from qualifiers.zones import learn_zones

from skillsift.qualifying.weights import Weights


def learn(postings):
    zones = learn_zones(postings)
    return Weights(
        zones,
        learn_needs(postings),
        learn_mentions(postings),
        learn_degrees(postings),
        learn_experience(postings, zones),
        learn_education(postings, zones),
    )


if __name__ == "__main__":
    corpus, out = map(Path, sys.argv[1:])
    learn([*read_labelled(corpus, "train"), *read_labelled(corpus, "tune")]).save(out)
