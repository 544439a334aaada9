"""From a dataclass to its JSON object."""

from dataclasses import dataclass, fields
from functools import cache
from typing import Any


@dataclass(frozen=True)
class JsonField:
    description: str = ""
    name: str | None = None
    """If it is not the field's own."""
    only_with: str | None = None
    """The key is left out when the field of this name is None or empty."""


def about(text: str = "", name: str | None = None, only_with: str | None = None) -> dict[str, Any]:
    return {"json": JsonField(text, name, only_with)}


class JsonObject:
    """A dataclass whose fields are JSON keys, but for those that start with an underscore."""

    @classmethod
    @cache
    def json_fields(cls) -> dict[str, JsonField]:
        own = (each for each in fields(cls) if not each.name.startswith("_"))  # type: ignore[arg-type]
        return {each.name: each.metadata.get("json", JsonField()) for each in own}

    def to_dict(self) -> dict[str, Any]:
        """As the JSON has it."""
        return {
            how.name or name: _plain(getattr(self, name))
            for name, how in self.json_fields().items()
            if how.only_with is None or getattr(self, how.only_with)
        }


def _plain(value: object) -> object:
    if isinstance(value, list) and value and isinstance(value[0], JsonObject):
        return [item.to_dict() for item in value]
    return value.to_dict() if isinstance(value, JsonObject) else value
