# Read ASSIGNMENT.md, run `pip install -r requirements.txt`, do the TODOs in order, and run `npm run grade` after each.
# 请先读 ASSIGNMENT.md，运行 `pip install -r requirements.txt`，再按顺序完成各个 TODO，每完成一个就运行 `npm run grade`。
from datetime import datetime, timedelta, timezone
from typing import Literal

from mcp.server.fastmcp import FastMCP

# The moment that stands for "now". The grader moves it, so work every time out from it.
# 代表“现在”的时刻。评分器会改动它，所以时间都要由它算出。
reference = datetime(2026, 9, 4, 1, 0, tzinfo=timezone.utc)

server = FastMCP("time")


# TODO 1: make this function a tool of the server, with the decorator @server.tool().
# TODO 1：用装饰器 @server.tool() 把这个函数变成服务器的工具。
# TODO 3: describe it in a docstring, and give location a type that allows only the two places.
# TODO 3：用文档字符串描述它，并给 location 标注一个只允许这两个地点的类型。
def get_time(location):
    # TODO 2: return the location, its time and simulated, as a dict.
    # TODO 2：用字典返回 location、time 和 simulated。
    raise NotImplementedError("get_time is not written yet")


if __name__ == "__main__":
    server.run()
