import pytest

from tests.server import Server


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("faults")) as up:
        yield up
    assert up.errors.read_text() == ""
