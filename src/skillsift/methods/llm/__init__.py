"""Extraction by a chat model on the user's own choice of server (Nguyen et al. 2024)."""
