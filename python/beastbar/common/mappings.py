"""A dict whose keys may be spelled in several ways."""

from typing import Any, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Lenient(dict[K, V]):
    """``[]``, ``in`` and `get` all take whatever `_stored` can turn into a key."""

    def _stored(self, key: Any) -> Any:
        """The key as this dict has it. It may raise ValueError for one that it cannot read."""
        raise NotImplementedError

    def _key(self, key: object) -> Any:
        try:
            return self._stored(key)
        except ValueError:
            return key

    def __getitem__(self, key: object) -> V:
        return super().__getitem__(self._key(key))

    def __contains__(self, key: object) -> bool:
        return super().__contains__(self._key(key))

    def get(self, key: object, default: Any = None) -> Any:
        """The value of a key in any spelling, or else the default."""
        return super().get(self._key(key), default)
