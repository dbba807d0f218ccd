from typing import Any

LLM_OPTIONS: list[Any] = []
