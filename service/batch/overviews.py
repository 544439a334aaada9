"""Write the tables and the gallery. One that someone has edited is kept, under another name."""

import os
from pathlib import PurePath

from akari import UsageError
from akari.outputs import numbered_names
from akari.service.batch import older
from akari.service.batch.folder import BOARDS, GALLERY, RESUME, TABLE, Folder
from akari.service.batch.gallery import Gallery
from akari.service.batch.settings import digest
from akari.service.batch.store import Store
from akari.service.batch.table import Tables, rows_of
from akari.service.shell.messages import tell


def write_overviews(store: Store, waiting: int = 0) -> None:
    """`waiting` inputs have no result yet. Raises UsageError for a file that is held open."""
    folder, tables, gallery = store.folder, Tables(), Gallery(store.folder)
    for record in store.records.values():
        result = record.result
        rows = rows_of(record, result)
        tables.add(record, result, rows)
        gallery.add(record, result, rows)
    files = {GALLERY: gallery.page(waiting), TABLE: tables.inputs(), BOARDS: tables.boards()}

    written = folder.state().get("written")
    found = {name: folder.digest_of(name) for name in files}
    ours = {
        name: now
        for name, now in found.items()
        if now and (now in written.get(name, ()) if written else older.adopt_overview(folder, name))
    }
    # Noted first, and with what is there now, so that after a kill either is known as ours.
    folder.set_state(written={name: [ours.get(name), digest(files[name])] for name in files})
    locked = []
    for name, data in files.items():
        try:
            if found[name] and name not in ours:
                _set_aside(folder, name)
            folder.write(name, [data])
        except PermissionError:
            locked.append(str(folder.path / name))
    if locked:
        raise UsageError(
            f"Cannot replace {' and '.join(locked)}. If that is open in a spreadsheet, close it. "
            f"The results are saved. {RESUME}"
        )


def _set_aside(folder: Folder, name: str) -> None:
    stem, suffix = PurePath(name).stem, PurePath(name).suffix
    names = (folder.path / f"{each}{suffix}" for each in numbered_names(f"{stem}-edited"))
    kept = (folder.path / name).rename(next(path for path in names if not os.path.lexists(path)))
    tell("note", f"{name} was edited, so it is kept as {kept}.")
