"""Reading and writing files. A file is written whole or not at all."""

import os
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from haulage.core.refusal import Refusal

FilePath = str | os.PathLike[str]

LARGEST_FILE = 5_000_000
TOO_LARGE = f"This is larger than the limit of {LARGEST_FILE // 1_000_000} MB."
PRIVATE = 0o600  # the mode of a file that holds secrets


def read_file(path: FilePath) -> bytes:
    """A file's bytes, to just past the limit, which whatever parses them enforces."""
    try:
        with Path(path).open("rb") as file:
            return file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from None


@contextmanager
def naming(path: FilePath) -> Iterator[None]:
    """Put the file's name before any refusal of it as a whole."""
    try:
        yield
    except Refusal as refusal:
        if type(refusal) is not Refusal:  # The special kinds know their own place.
            raise
        raise Refusal(f"{path}: {refusal}") from None


def write_file(path: FilePath, content: bytes | Iterable[bytes], mode: int = 0o666) -> None:
    target = Path(path)
    temporary = target.parent / f".{secrets.token_hex(8)}.part"
    try:
        try:
            with open(temporary, "xb", opener=partial(os.open, mode=mode)) as file:
                file.writelines([content] if isinstance(content, bytes) else content)
                file.flush()
                os.fsync(file.fileno())
            temporary.replace(target)
        finally:
            temporary.unlink(missing_ok=True)
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {error.strerror}.") from None


def make_folder(path: Path, mode: int = 0o777) -> None:
    try:
        path.mkdir(mode, parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"Cannot make the folder {path}: {error.strerror}.") from None
