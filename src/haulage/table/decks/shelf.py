"""The packs that were read lately, so that plain links can download or print one.

They are only in memory: the GM's file is the original, and a campaign keeps its own copy.
"""

import json
from hashlib import sha256
from threading import Lock
from typing import Annotated

from fastapi import Depends
from starlette.exceptions import HTTPException

from haulage.sheets import Reading
from haulage.talathen.campaign import load_pack

BUILT_IN = "built-in"
ROOM = 12
KEY_LENGTH = 32

_readings: dict[str, Reading] = {}
_lock = Lock()


def shelve(reading: Reading) -> str:
    """The same cards get the same key, so bringing them again revives a form that is still open."""
    key = sha256(json.dumps(reading.pack.written()).encode()).hexdigest()[:KEY_LENGTH]
    with _lock:
        _readings.pop(key, None)
        _readings[key] = reading
        if len(_readings) > ROOM:
            del _readings[next(iter(_readings))]
    return key


def find(key: str) -> Reading | None:
    return Reading(load_pack()) if key == BUILT_IN else _readings.get(key)


def shelved(key: str) -> Reading:
    if reading := find(key):
        return reading
    raise HTTPException(410, "Haulage no longer has these cards. Give it your sheet again")


Shelved = Annotated[Reading, Depends(shelved)]
