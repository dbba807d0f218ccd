"""Learn each mention's need, and whether it is the subject of a degree."""

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from skillsift.core.spans import Span
from skillsift.qualifying.degrees import degree_features
from skillsift.qualifying.features import Table
from skillsift.qualifying.needs import NEEDS, mention_features, read_cues

NEED_FIT, MENTION_FIT, DEGREE_FIT = 0.3, 0.1, 0.4
# How much a mention's own words count beside its zone and cue, which have read many of them too.
MENTION_SAY = 0.8
# Features that start with `#` are few and the same in every language, so they are shrunk less.
GENERAL = 4


def fit(bags, labels, strength, fewest=3):
    """The features' names, and a row of weights for each."""
    vectoriser = CountVectorizer(analyzer=list, min_df=fewest, binary=True)
    counts = vectoriser.fit_transform(bags)
    names = vectoriser.get_feature_names_out()
    scales = [GENERAL if name[0] in "#*" else 1 for name in names]
    model = LogisticRegression(C=strength, fit_intercept=False, max_iter=1000)
    model.fit(counts.multiply(scales).tocsr(), labels)
    return names, (model.coef_ * scales).T


def learn_needs(postings):
    bags, labels = [], []
    for posting in postings:
        layout = posting.layout
        for text, spans, zone in zip(layout.sentences, posting.spans, posting.zones, strict=True):
            stretches = [(span["start"], span["end"]) for span in spans]
            cues = read_cues(text, stretches, posting.language) if spans else []
            for cued, span in zip(cues, spans, strict=True):
                # Where the cue is what decides, the need holds in other zones too.
                others = ("required", "unspecified") if cued.need == span["need"] else ()
                others += ("preferred",) if cued.need == span["need"] == "negated" else ()
                for each in dict.fromkeys((zone, *others)):
                    bags.append(cued.features(each))
                    labels.append(NEEDS.index(span["need"]))
    return Table.of(*fit(bags, labels, NEED_FIT))


def learn_mentions(postings):
    bags, labels = [], []
    for posting in postings:
        for text, spans in zip(posting.layout.sentences, posting.spans, strict=True):
            bags += (mention_features(text, Span(s["start"], s["end"], s["kind"])) for s in spans)
            labels += (NEEDS.index(span["need"]) for span in spans)
    names, weights = fit(bags, labels, MENTION_FIT, fewest=12)
    # The zones already favour the common needs.
    weights[names == "*"] -= 0.5 * np.log(np.bincount(labels) / len(labels))
    return Table.of(names, MENTION_SAY * weights)


def learn_degrees(postings):
    bags, labels = [], []
    for posting in (posting for posting in postings if posting.is_real):
        for number, spans in enumerate(posting.spans):
            marked = [Span(span["start"], span["end"], span["kind"]) for span in spans]
            features = degree_features(posting.layout.sentences, number, marked, posting.language)
            bags += filter(None, features)
            labels += ("role" in span for span, bag in zip(spans, features, strict=True) if bag)
    return Table.of(*fit(bags, labels, DEGREE_FIT))
