from contextlib import contextmanager

import pytest

from haulage import Refusal


@contextmanager
def refused(rule=None, saying=""):
    with pytest.raises(Refusal) as caught:
        yield
    assert saying in str(caught.value)
    if rule:
        assert caught.value.rule == rule
