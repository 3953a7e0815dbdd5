"""Gives zoneinfo the browser's time zone data, in the format of RFC 8536."""

from __future__ import annotations

import io
import json
import struct
from collections.abc import Callable
from functools import cache
from typing import Any

from ..patches import when_imported


def supply_zones(changes_of: Callable[[str], str]) -> None:
    changes = cache(lambda key: json.loads(changes_of(key)))

    def patch(common: Any) -> None:
        def load(key: str) -> io.BytesIO:
            if not changes(key):
                raise common.ZoneInfoNotFoundError(f"No time zone found with key {key}")
            return io.BytesIO(zone_file(changes(key)))

        common.load_tzdata = load

    when_imported("zoneinfo._common", patch)


def zone_file(changes: list[list[int]]) -> bytes:
    offsets = list(dict.fromkeys(offset for _, offset in changes))
    names = [f"{'-' if each < 0 else '+'}{abs(each) // 3600:02}{abs(each) // 60 % 60:02}\0" for each in offsets]

    def header(*counts: int) -> bytes:
        return b"TZif2" + struct.pack(">27x3l", *counts)

    return b"".join(
        [
            header(0, 0, 0),
            header(len(changes), len(offsets), 6 * len(names)),
            *(struct.pack(">q", instant) for instant, _ in changes),
            bytes(offsets.index(offset) for _, offset in changes),
            *(struct.pack(">lBB", offset, 0, 6 * index) for index, offset in enumerate(offsets)),
            "".join(names).encode(),
            b"\n\n",
        ]
    )
