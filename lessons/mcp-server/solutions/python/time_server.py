from datetime import datetime, timedelta, timezone
from typing import Literal

from mcp.server.fastmcp import FastMCP

reference = datetime(2026, 9, 4, 1, 0, tzinfo=timezone.utc)
HOURS_AHEAD = {"上海": 8, "UTC": 0}

server = FastMCP("time")


@server.tool()
def get_time(location: Literal["上海", "UTC"]) -> dict[str, object]:
    """The time in 上海 or UTC at a fixed instant. Not a live clock."""
    local = reference.astimezone(timezone(timedelta(hours=HOURS_AHEAD[location])))
    return {"location": location, "time": f"{local:%Y-%m-%d %H:%M %z}", "simulated": True}


server.run()
