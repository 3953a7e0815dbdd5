# Read ASSIGNMENT.md, run `pip install -r requirements.txt`, do the TODOs in order, and run `npm run grade` after each.
# 请先读 ASSIGNMENT.md，运行 `pip install -r requirements.txt`，再按顺序完成各个 TODO，每完成一个就运行 `npm run grade`。
import json
import os
from datetime import datetime, timedelta, timezone

from openai import OpenAI

# The grader sets the address, the key and the model's name. You need no account.
# 地址、密钥和模型名都由评分器设置，不需要任何账号。
if "OPENAI_MODEL" not in os.environ:
    raise SystemExit("Run this file with `npm start`, which provides the model. 请用 `npm start` 运行，模型由它提供。")
client = OpenAI()
MODEL = os.environ["OPENAI_MODEL"]

# TODO 1: describe get_current_time to the model.
# TODO 1：向模型描述 get_current_time。
TOOLS = []


def get_current_time(location: str) -> str:
    hours = {"shanghai": 8, "上海": 8, "taipei": 8, "台北": 8, "tokyo": 9, "utc": 0}.get(location.lower())
    time = "unknown" if hours is None else datetime.now(timezone(timedelta(hours=hours))).strftime("%H:%M")
    return json.dumps({"location": location, "current_time": time})


def run_conversation(question: str) -> str:
    # TODO 2: send the question and TOOLS to the model. If its reply has no tool call, return its text.
    # TODO 2：把问题和 TOOLS 发给模型。如果回复里没有工具调用，就返回它的文字。
    # TODO 3: otherwise run each call, add the reply and the results to the messages, and ask again.
    # TODO 3：否则运行每个调用，把这条回复和各个结果加入消息列表，再次请求模型。
    # TODO 4: when a call can't succeed, tell the model why. Put a limit on the rounds.
    # TODO 4：调用无法成功时，把原因告诉模型。给轮数设一个上限。
    raise NotImplementedError("run_conversation is not written yet")


if __name__ == "__main__":
    # Try it with `npm start`, which provides the model.
    # 用 `npm start` 试运行，模型由它提供。
    print(run_conversation("What time is it in Tokyo?"))
