"""Zhang et al.'s baselines: match a taxonomy's words, lemmas or parts of speech."""
