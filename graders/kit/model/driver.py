"""Serves the grader's model on this process's own loopback, which is all the network that the sandbox has."""

from __future__ import annotations

import os
import tempfile
import threading
from functools import cache
from http.server import BaseHTTPRequestHandler
from socketserver import TCPServer
from typing import Any


def prepare(host: Any, world: dict[str, Any]) -> None:
    port = listen(host)

    def addressed(variables: dict[str, str]) -> dict[str, str]:
        return {name: value.replace("{origin}", f"http://127.0.0.1:{port}") for name, value in variables.items()}

    host.isolate(addressed(world["variables"]), port)
    os.environ.update(addressed(world["settings"]), PATH=path_with_az(world["signIn"]))


def rest(host: Any) -> None:
    """Its answer tells the grader which tools have run since the last one."""


@cache
def path_with_az(sign_in: str) -> str:
    """Azure's credentials ask the `az` command for a token."""
    folder = tempfile.mkdtemp(prefix="az-")
    name, script = ("az.cmd", f"@echo {sign_in}\n") if os.name == "nt" else ("az", f"#!/bin/sh\necho '{sign_in}'\n")
    with open(os.path.join(folder, name), "w", encoding="ascii") as file:
        file.write(script)
    os.chmod(file.name, 0o700)
    return os.pathsep.join([folder, os.environ.get("PATH", os.defpath)])


@cache
def listen(host: Any) -> int:
    class Relay(BaseHTTPRequestHandler):
        disable_nagle_algorithm = True

        def relay(self) -> None:
            body = self.rfile.read(int(self.headers.get("content-length", 0)))
            request = {
                "method": self.command,
                "url": self.path,
                "headers": {name.lower(): value for name, value in self.headers.items()},
                "body": body.decode(errors="replace"),
            }
            response = host.ask("model", request)
            content = response["body"].encode()
            self.send_response_only(response["status"])
            for name, value in {**response["headers"], "content-length": str(len(content))}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(content)

        do_GET = do_POST = do_PUT = do_DELETE = relay

    # A browser has no sockets, so there the host plays the connections.
    if hasattr(host, "serve"):
        return int(host.serve(Relay))
    # Not HTTPServer, which looks its own name up. One request at a time is enough, as each closes its connection.
    server = TCPServer(("127.0.0.1", 0), Relay)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return server.server_address[1]
