import pytest

from tests.server import Server


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("table"), "--public-url", "https://games.example/") as up:
        yield up
    assert up.errors.read_text() == ""
