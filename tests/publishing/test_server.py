import threading
from http.client import HTTPConnection

import pytest

from logitbook.publishing import local_server


@pytest.fixture
def server(tmp_path):
    (tmp_path / "index.html").write_text("first")
    with local_server(tmp_path) as running:
        threading.Thread(target=running.serve_forever, daemon=True).start()
        yield running
        running.shutdown()


def get(server, **headers):
    connection = HTTPConnection("127.0.0.1", server.server_port, timeout=30)
    connection.request("GET", "/", headers=headers)
    return connection.getresponse()


def test_a_browser_may_keep_no_page_and_no_other_site_may_read_one(server):
    assert (get(server).read(), get(server).headers["Cache-Control"]) == (b"first", "no-store")
    assert get(server, Host="elsewhere.invalid").status == 403


def test_the_port_is_had_again_at_once_and_never_shared(server, tmp_path):
    port = server.server_port
    get(server).read()
    with local_server(tmp_path, port) as second:
        assert second.server_port > port
    server.shutdown()
    server.server_close()
    with local_server(tmp_path, port) as again:
        assert again.server_port == port
