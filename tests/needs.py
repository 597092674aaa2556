"""What a test needs of the machine. CI has it all, so there a lack is a failure."""

import os

import pytest


def need(thing, advice):
    if not thing:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(advice)
    return thing
