import re
import sys

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.logistico.positions import record
from tests.on_wifi import ADDRESS
from tests.server import OWNER, Server


def links(server, host):
    panel = server.http.post(f"/t/{host}/invite", json={}).json()["parts"]["invitations"]
    return re.findall(r'readonly value="([^"]+)"', panel)


def test_only_the_host_sees_the_links_and_they_use_the_public_address(server):
    tokens = server.open(record())
    assert links(server, tokens["host"]) == [f"https://games.example/t/{tokens['watch']}"]
    for token in (tokens["watch"], *tokens["seats"]):
        assert server.http.post(f"/t/{token}/invite", json={}).status_code == 403
        assert server.http.post(f"/t/{token}/relink", json={"token": token}).status_code == 403


def test_a_replaced_link_stops_at_once_even_on_an_open_page(server):
    tokens = server.open(record(cards=["n3"]))
    leaked = tokens["seats"][0]
    with connect(f"ws://127.0.0.1:{server.port}/live", proxy=None) as page:
        page.send(leaked)
        page.recv(30)
        new = server.http.post(f"/t/{tokens['host']}/relink", json={"token": leaked}).json()
        with pytest.raises(ConnectionClosed, match="4404"):
            [page.recv(30) for _ in range(3)]  # News from before may still be on its way.
    assert server.http.get(f"/api/seats/{leaked}").status_code == 404
    assert server.view(new["token"])["cards"] == ["n3"]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has only one loopback address.")
def test_one_request_opens_the_table_to_the_wifi_until_it_is_closed(tmp_path):
    def switch(address, headers=OWNER):
        return server.http.post("/wifi", json={"address": address}, headers=headers).status_code

    with Server(tmp_path, module="tests.on_wifi") as server:
        tokens = server.open(record())
        link = f"http://{ADDRESS}:{server.port}/t/{tokens['watch']}"
        assert (switch(ADDRESS, headers={}), switch("127.0.0.3")) == (401, 422)
        with pytest.raises(httpx.ConnectError):
            server.http.get(link)
        assert switch(ADDRESS) == 200
        server.restart()
        assert links(server, tokens["host"]) == [link]
        assert server.http.get(link).status_code == 200
        switch(None)
        server.restart()
        with pytest.raises(httpx.ConnectError):
            server.http.get(link)
    assert server.errors.read_text() == ""
