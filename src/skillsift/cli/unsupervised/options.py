from typing import Any

UNSUPERVISED_OPTIONS: list[Any] = []
