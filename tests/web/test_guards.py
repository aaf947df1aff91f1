import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager

import pytest

from drawing import LEGAL
from ocr_sudoku.web import limits, routes
from ocr_sudoku.web.access import Access
from serving import serving, upload

TOKEN = "the-token"
FORM = "Content-Type: multipart/form-data; boundary=b"
FILE_PART = b'--b\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n'


@pytest.fixture(scope="module")
def local():
    with serving() as client:
        yield client


@pytest.fixture
def shared():
    with serving(Access(frozenset({"study.local"}), TOKEN)) as client:
        yield client


@contextmanager
def begin_upload(client, length_header, body=b""):
    """A connection on which a request has been sent as far as the test wants."""
    with socket.create_connection(("127.0.0.1", client.base_url.port), timeout=30) as connection:
        head = f"POST /api/check HTTP/1.1\r\nHost: localhost\r\n{FORM}\r\n{length_header}\r\n\r\n"
        connection.sendall(head.encode() + body)
        yield connection


def status_on(connection):
    return int(connection.recv(4096).split()[1])


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Host": "LOCALHOST:9000"}, 200),
        ({"Host": "[::1]:8000"}, 200),
        ({"Host": "localhost:9000", "Origin": "http://localhost:9000"}, 200),
        ({"Host": "other.example"}, 403),
        ({"Host": "localhost.other.example"}, 403),
        ({"Host": "192.0.2.7"}, 403),
        ({"Host": "[broken"}, 403),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Host": "localhost:9000", "Origin": "http://localhost:9001"}, 403),
    ],
)
def test_foreign_hosts_and_origins_are_refused(local, headers, status):
    assert local.get("/", headers=headers).status_code == status
    assert local.post("/api/validate", json={"board": LEGAL}, headers=headers).status_code == status


def test_the_page_may_load_nothing_from_elsewhere(local):
    assert local.get("/").headers["Content-Security-Policy"].startswith("default-src 'self';")
    assert local.get("/docs").status_code == 404


def test_on_a_network_every_route_needs_the_token(shared):
    for path in ("/", "/app.js", "/openapi.json", "/api/health", "/?token=wrong", "/?token=é"):
        assert shared.get(path).status_code == 401
    assert upload(shared, LEGAL.encode()).status_code == 401
    assert shared.post("/api/validate", json={"board": LEGAL}).status_code == 401

    bearer = {"Authorization": f"Bearer {TOKEN}"}
    for host, status in ("study.local:8000", 200), ("192.0.2.7", 200), ("other.example", 403):
        assert shared.get("/api/health", headers=bearer | {"Host": host}).status_code == status


def test_the_printed_link_leaves_a_cookie_that_scripts_cannot_read(shared):
    assert "HttpOnly" in shared.get(f"/?token={TOKEN}").headers["Set-Cookie"]
    assert shared.get("/api/health").status_code == 200
    assert shared.get("/", headers={"Origin": "http://other.example"}).status_code == 403


def test_a_declared_excess_gets_413_before_any_of_it_is_sent(local):
    with begin_upload(local, f"Content-Length: {2 * limits.MAX_UPLOAD_BYTES}") as connection:
        assert status_on(connection) == 413
    response = local.post("/api/validate", json={"board": "." * limits.MAX_JSON_BYTES})
    assert (response.status_code, response.json()["detail"][-7:]) == (413, "0.25 MB")


def test_the_size_limit_is_exact_and_holds_for_chunked_uploads(monkeypatch):
    monkeypatch.setattr(limits, "MAX_UPLOAD_BYTES", 100)
    with serving() as client:
        assert upload(client, LEGAL.encode().ljust(100)).status_code == 200
        assert upload(client, LEGAL.encode().ljust(101)).status_code == 413
        part = FILE_PART + bytes(2 * limits.FORM_BYTES)
        never_ended = b"%x\r\n%b\r\n" % (len(part), part)
        with begin_upload(client, "Transfer-Encoding: chunked", never_ended) as connection:
            assert status_on(connection) == 413


def test_a_stalled_upload_gives_up_its_place(local, monkeypatch):
    monkeypatch.setattr(limits, "MAX_SILENT_SECONDS", 0.05)
    with begin_upload(local, "Content-Length: 5000", FILE_PART) as connection:
        assert status_on(connection) == 408


def test_a_broken_form_gets_400(local):
    with begin_upload(local, "Content-Length: 9", b"not a for") as connection:
        assert status_on(connection) == 400


@pytest.mark.parametrize("sent", [b"", b"POST /api/check HTTP/1.1\r\nHost: loc"])
@pytest.mark.parametrize("after_a_reply", [False, True])
def test_a_connection_without_whole_headers_is_closed(local, monkeypatch, sent, after_a_reply):
    monkeypatch.setattr(limits, "MAX_HEADER_SECONDS", 0.5)
    with socket.create_connection(("127.0.0.1", local.base_url.port), timeout=20) as connection:
        connection.sendall(after_a_reply * b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n" + sent)
        assert connection.makefile("rb").read().startswith(b"HTTP/1.1 200") == after_a_reply


def test_slow_work_is_not_taken_for_slow_headers(monkeypatch):
    monkeypatch.setattr(limits, "MAX_HEADER_SECONDS", 1)
    monkeypatch.setattr(routes, "check_upload", lambda *_: time.sleep(1.5) or b"[]")
    with serving() as client:
        assert upload(client, b"x").status_code == 200


def test_clients_that_do_not_retry_are_all_served(local):
    with ThreadPoolExecutor(40) as senders:
        answers = senders.map(lambda _: upload(local, LEGAL.encode()).status_code, range(40))
        assert set(answers) == {200}


@pytest.mark.parametrize(
    ("limit", "value", "served"),
    [("MAX_QUEUED_BYTES", limits.MIN_REQUEST_BYTES, 4), ("MAX_QUEUED_SECONDS", 0.05, 3)],
)
def test_overload_gets_503_while_health_and_corrections_go_on(monkeypatch, limit, value, served):
    monkeypatch.setattr(limits, limit, value)
    release = threading.Event()
    monkeypatch.setattr(limits, "MAX_WORKERS", 1)
    monkeypatch.setattr(limits, "MAX_WAITING_UPLOADS", 2)
    monkeypatch.setattr(routes, "check_upload", lambda *_: release.wait(30) and b"[]")
    with serving() as client, ThreadPoolExecutor(served + 2) as senders:
        answers = as_completed([senders.submit(upload, client, b"x") for _ in range(served + 2)])
        try:
            for refused in (next(answers).result(), next(answers).result()):
                assert (refused.status_code, refused.headers["Retry-After"]) == (503, "1")
            assert client.get("/api/health").json()["status"] == "ok"
            assert client.post("/api/validate", json={"board": LEGAL}).json()["verdict"] == "legal"
        finally:
            release.set()
        assert [answer.result().status_code for answer in answers] == [200] * served
        assert upload(client, b"x").status_code == 200


def test_work_stops_when_its_client_leaves(local, monkeypatch):
    started, stopped = threading.Event(), threading.Event()

    def work_while_wanted(worker, upload, is_wanted):
        started.set()
        for _ in range(3000):
            if not is_wanted():
                stopped.set()
            if stopped.wait(0.01):
                break
        return b"[]"

    monkeypatch.setattr(routes, "check_upload", work_while_wanted)
    body = FILE_PART + b"x\r\n--b--\r\n"
    with begin_upload(local, f"Content-Length: {len(body)}", body):
        assert started.wait(30)
        assert not stopped.wait(0.05)
    assert stopped.wait(30)
