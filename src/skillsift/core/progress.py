"""Progress of a long step, for whoever wants to show it. The library itself prints nothing."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

Item = TypeVar("Item")

Tracker = Callable[[Sequence[Any], str], Iterable[Any]]

_trackers: list[Tracker] = [lambda items, _description: items]


def track(items: Sequence[Item], description: str) -> Iterable[Item]:
    return _trackers[-1](items, description)


def show_progress_with(tracker: Tracker) -> None:
    _trackers[-1] = tracker
