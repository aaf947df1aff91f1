"""Start an installed `ocr-sudoku serve`, load its page, and upload an illegal puzzle.

Usage: try_server.py COMMAND PICTURE
"""

import json
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import ProxyHandler, Request, build_opener

BOUNDARY = b"the-picture-ends-here"


def fetch(request: Request | str) -> bytes:
    with build_opener(ProxyHandler({})).open(request, timeout=60) as response:
        return response.read()


def try_server(address: str, picture: bytes) -> None:
    assets = re.findall(r'(?:src|href)="([\w./-]+\.(?:js|css))"', fetch(address).decode())
    assert assets, "the page has no script or style"
    assert all(fetch(urljoin(address, asset)) for asset in assets)

    field = b'Content-Disposition: form-data; name="file"; filename="photo.jpg"'
    body = b"--%b\r\n%b\r\n\r\n%b\r\n--%b--\r\n" % (BOUNDARY, field, picture, BOUNDARY)
    headers = {"Content-Type": f"multipart/form-data; boundary={BOUNDARY.decode()}"}
    (record,) = json.loads(fetch(Request(urljoin(address, "/api/check"), body, headers)))
    assert [puzzle["verdict"] for puzzle in record["puzzles"]] == ["illegal"], record
    print("The server sent its page, and found the puzzle illegal.")


def main(command: str, picture: str) -> None:
    serve = [command, "serve", "--port", "0"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as server:
        try:
            for line in server.stdout or ():
                if address := re.search(r"http://127\.0\.0\.1:\d+", line.decode()):
                    return try_server(address[0], Path(picture).read_bytes())
                print(line.decode(), end="")
            sys.exit("The server ended without giving its address.")
        finally:
            server.terminate()


if __name__ == "__main__":
    main(*sys.argv[1:])
