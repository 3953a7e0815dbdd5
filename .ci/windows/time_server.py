"""A right MCP server without the SDK, which needs a compiled package. It reads its input as the SDK does."""

import asyncio
import io
import json
import sys
from datetime import datetime, timedelta, timezone
from typing import Any

reference = datetime(2026, 9, 4, 1, 0, tzinfo=timezone.utc)
HOURS_AHEAD = {"上海": 8, "UTC": 0}
SCHEMA = {"type": "object", "properties": {"location": {"enum": list(HOURS_AHEAD)}}, "required": ["location"]}


def get_time(location: str) -> dict[str, object]:
    local = reference.astimezone(timezone(timedelta(hours=HOURS_AHEAD[location])))
    return {"location": location, "time": f"{local:%Y-%m-%d %H:%M %z}", "simulated": True}


def result_of(method: str, params: Any) -> dict[str, object]:
    if method == "initialize":
        return {"protocolVersion": "2025-11-25", "capabilities": {}, "serverInfo": {"name": "time", "version": "1"}}
    if method == "tools/list":
        return {"tools": [{"name": "get_time", "description": "The time.", "inputSchema": SCHEMA}]}
    try:
        answer = {"get_time": get_time}[params["name"]](params["arguments"]["location"])
        return {"content": [{"type": "text", "text": json.dumps(answer)}]}
    except Exception as error:
        return {"content": [{"type": "text", "text": repr(error)}], "isError": True}


async def main() -> None:
    lines, output = io.TextIOWrapper(sys.stdin.buffer, "utf-8"), io.TextIOWrapper(sys.stdout.buffer, "utf-8")
    while line := await asyncio.to_thread(lines.readline):
        request = json.loads(line)
        if "id" in request:
            result = result_of(request["method"], request.get("params"))
            print(json.dumps({"jsonrpc": "2.0", "id": request["id"], "result": result}), file=output, flush=True)


asyncio.run(main())
