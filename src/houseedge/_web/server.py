"""Running the application."""

import contextlib
import socket
from collections.abc import Iterator

import uvicorn
from fastapi import FastAPI

from houseedge._web.guard import MOST_QUERY_BYTES

_MOST_CONNECTIONS = 300


class Server(uvicorn.Server):
    """Serves on a socket that is already listening, and leaves signals to its caller."""

    def __init__(self, app: FastAPI, listener: socket.socket) -> None:
        config = uvicorn.Config(
            app,
            http="h11",
            ws="none",
            lifespan="off",
            log_level="warning",
            server_header=False,
            proxy_headers=False,
            limit_concurrency=_MOST_CONNECTIONS,
            h11_max_incomplete_event_size=2 * MOST_QUERY_BYTES,
        )
        super().__init__(config)
        self._listener = listener

    def serve_forever(self) -> None:
        """Until ``should_exit`` is set."""
        self.run([self._listener])

    @contextlib.contextmanager
    def capture_signals(self) -> Iterator[None]:
        """The server keeps nothing that could be lost, so Ctrl-C need not wait for the work in hand."""
        yield
