"""Run an installed houseedge away from its source: the games' data and the web page must have come with it."""

import json
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request


def answer(command: str, folder: str, *words: str) -> dict[str, float]:
    done = subprocess.run([command, *words, "--json"], cwd=folder, stdout=subprocess.PIPE, check=True)
    return json.loads(done.stdout)


def page(command: str, folder: str) -> str:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with subprocess.Popen([command, "serve", "--port", str(port)], cwd=folder) as server:
        try:
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            for _ in range(120):
                try:
                    return direct.open(f"http://127.0.0.1:{port}/", timeout=30).read().decode()
                except OSError:
                    time.sleep(0.5)
            raise SystemExit("The server never answered.")
        finally:
            server.terminate()


def main(command: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        assert round(answer(command, folder, "bj", "edge", "INF SP2")["ev"], 9) == -0.005703880
        assert round(answer(command, folder, "vp", "payback", "9/6 JoB")["payback"], 8) == 0.99543904
        assert "<script" in page(command, folder)
    print("The installed command answers.")


if __name__ == "__main__":
    main(sys.argv[1])
