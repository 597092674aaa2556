"""The packs that were read lately, so that plain links can download or print one.

They are only in memory: the GM's file is the original, and a campaign keeps its own copy.
"""

import json
from hashlib import sha256
from typing import Annotated

from fastapi import Depends, HTTPException

from haulage.sheets import Reading
from haulage.table.caches import BoundedCache
from haulage.table.web.access import service
from haulage.talathen.campaign import load_pack

BUILT_IN = "built-in"
MOST_UPLOADS = 12
KEY_LENGTH = 32


class Uploads(BoundedCache[str, Reading]):
    def __init__(self) -> None:
        super().__init__(MOST_UPLOADS)

    def add(self, reading: Reading) -> str:
        """Keep a pack, and give its key. The same cards get the same, which revives their links."""
        key = sha256(json.dumps(reading.pack.written()).encode()).hexdigest()[:KEY_LENGTH]
        self.put(key, reading)
        return key

    def find(self, key: str) -> Reading | None:
        return Reading(load_pack()) if key == BUILT_IN else self.get(key)


TheUploads = Annotated[Uploads, service(Uploads)]


def uploaded(key: str, uploads: TheUploads) -> Reading:
    if reading := uploads.find(key):
        return reading
    raise HTTPException(410, "Haulage no longer has these cards. Give it your sheet again")


Uploaded = Annotated[Reading, Depends(uploaded)]
