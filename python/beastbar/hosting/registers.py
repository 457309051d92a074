"""What a server keeps in its folder beside the games: its secret, its address, and notes for its list."""

import contextlib
import errno
import hmac
import secrets
import threading
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from beastbar.common import checks
from beastbar.storage.claims import exclusively, if_it_died
from beastbar.storage.files import Format

PRIVATE = ".beastbar-web"
KEY = Format("beastbar-web-key", version=1, size_limit=1000)
LIST = Format("beastbar-web-list", version=1, size_limit=10_000_000)
ADDRESS = Format("beastbar-web-address", version=1, size_limit=1000)


class Holder(NamedTuple):
    """Who has a link: the server's owner, or the person in one seat of one table."""

    table: str | None = None
    seat: int | None = None


def _is(given: str, key: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), key.encode(errors="replace"))


class Register:
    """A seat's key is signed with the server's, so no game's file holds a secret of a link."""

    def __init__(self, private: Path) -> None:
        if not (key_file := private / "key.json").exists():
            KEY.write(key_file, {"key": secrets.token_hex(16)})
        with KEY.reading(key_file) as fields:
            self.key: str = checks.instance("the key", fields["key"], str)
        self.private, self._file, self._writing = private, private / "list.json", threading.Lock()
        self.removed: Mapping[str, str] = {}  # A removed game's id leads to the digest of its deal.
        self.other_files: Sequence[str] = []  # These files are listed despite their unusual names.
        self.old_keys: Mapping[str, Sequence[Any]] = {}  # Version 0.3's keys name a table and a seat.
        if self._file.exists():
            with LIST.reading(self._file) as fields:
                self.removed = checks.instance("removed", fields["removed"], dict)
                self.other_files = checks.instance("other_files", fields["other_files"], list)
                self.old_keys = checks.instance("old_keys", fields["old_keys"], dict)

    def change(self, **members: object) -> None:
        """Raises OSError, and changes nothing, if the file cannot be written."""
        with self._writing:
            kept = {"removed": self.removed, "other_files": self.other_files, "old_keys": self.old_keys}
            LIST.write(self._file, kept | members)
            vars(self).update(members)

    def note_address(self, link: str) -> None:
        """Write the link down, for a second server in this folder to point to."""
        ADDRESS.write(self.private / "address.json", {"link": link})

    def key_of(self, table: str, seat: int) -> str:
        signed = f"{table}-{seat}"
        return f"{signed}-{hmac.new(self.key.encode(), ascii(signed).encode(), 'sha256').hexdigest()[:32]}"

    def holder_of(self, key: str) -> Holder | None:
        """Who has a key, or None if it is no key of this server."""
        if _is(key, self.key):
            return Holder()
        table, _, seat = key.rpartition("-")[0].rpartition("-")
        if len(seat) == 1 and seat.isdecimal() and _is(key, self.key_of(table, int(seat))):
            return Holder(table, int(seat))
        return next((Holder(*holder) for old, holder in self.old_keys.items() if _is(key, old)), None)


@contextlib.contextmanager
def sole_register(folder: Path) -> Iterator[Register]:
    """Be the only server of a folder. Raises OSError, with the other's link, if it has one already."""
    (private := folder / PRIVATE).mkdir(mode=0o700, exist_ok=True)
    (private / ".gitignore").write_text("*\n")
    address = private / "address.json"
    with contextlib.ExitStack() as stack:
        try:
            stack.enter_context(exclusively(address))
        except OSError as error:
            if error.errno != errno.EBUSY or not address.exists():
                raise
            with ADDRESS.reading(address) as fields:
                raise OSError(
                    f"a server is running in this folder already, at {fields['link']} ({if_it_died(address)})"
                ) from None
        address.unlink(missing_ok=True)
        stack.callback(address.unlink, missing_ok=True)
        yield Register(private)
