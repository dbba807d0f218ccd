"""Zhang et al.'s Algorithm 1, and their representations of a taxonomy's labels."""
