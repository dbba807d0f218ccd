"""Mentions from a taxonomy and a stock sentence encoder, with no labelled span."""
