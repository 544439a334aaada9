"""Where `-o` puts each input's picture."""

import os
from pathlib import Path

from akari import Result, UsageError
from akari.options import Options, Task
from akari.outputs import (
    PICTURE_FORMATS,
    format_of,
    overlay_format,
    overlay_names,
    refuse_to_replace,
)
from akari.service.shell.inputs import Item


class Overlays:
    """One file for one input, or a folder for several. A bad choice fails before any work."""

    def __init__(self, output: str, items: list[Item], task: Task, options: Options) -> None:
        self._task = task
        self._path = Path(output)
        inputs = [*(item.path for item in items if item.path), *options.files]
        self._taken = {_identity(path) for path in inputs}
        is_folder = output.endswith(("/", os.sep)) or os.path.isdir(output)  # noqa: PTH112
        names_picture = self._path.suffix[1:].lower() in PICTURE_FORMATS and not is_folder
        if names_picture and len(items) > 1:
            raise UsageError(f"There are {len(items)} inputs, so -o must be a folder.")
        several = len(items) > 1 or items[0].in_folder
        self._is_folder = is_folder or (several and not names_picture)
        if not self._is_folder:
            format_of(self._path)
            refuse_to_replace(self._path, inputs)

    def save(self, item: Item, result: Result) -> tuple[Path, list[str]]:
        """Write the overlay. Returns where it is, and warnings."""
        pages = {board.page for board in result.boards}
        path = self._free_name(item, len(pages)) if self._is_folder else self._path
        result.save(path)
        if len(pages) > 1 and format_of(path) != "pdf":
            first = result.boards[0].page
            return path, [f"{path} shows only page {first}. Write a .pdf to get every page."]
        return path, []

    def _free_name(self, item: Item, pages: int) -> Path:
        """A name that no input has, nor any other overlay of this run."""
        folder = self._path / item.relative.parent
        names = overlay_names(item.relative.stem, self._task, overlay_format(item.relative, pages))
        path = next(folder / name for name in names if _identity(folder / name) not in self._taken)
        self._taken.add(_identity(path))
        return path


def _identity(path: Path) -> str:
    return os.path.realpath(path).casefold()  # some file systems ignore case
