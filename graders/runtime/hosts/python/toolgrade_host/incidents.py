"""Tells the grader what the program met, which may explain a failure even where the program caught the exception."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .channel import Channel
    from .sources import Sources

MOST_AT_A_TIME = 20


class Incidents:
    def __init__(self, channel: Channel, sources: Sources) -> None:
        self._channel = channel
        self._sources = sources
        self._told: list[dict[str, Any]] = []

    def begin(self) -> None:
        """Each is told once in a load or a call."""
        self._told.clear()

    def report(self, incident: dict[str, Any]) -> None:
        if incident not in self._told and len(self._told) < MOST_AT_A_TIME:
            self._told.append(incident)
            self._channel.send({"type": "incident", "incident": incident})

    def report_here(self, incident: dict[str, Any]) -> None:
        self.report({**incident, "at": self._sources.place_of(sys._getframe())})
