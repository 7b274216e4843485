"""Writing a report into a folder that may hold an older one, and other people's files."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from latticebench.errors import UsageError
from latticebench.files import write_atomically

LISTING = ".latticebench-report"

Files = Mapping[str, str | bytes]


def write(folder: Path, files: Files) -> None:
    """Replace the last report. Files that no report wrote are neither overwritten nor removed."""
    if folder.exists() and not folder.is_dir():
        raise UsageError(f"{folder} is not a folder")
    old, changed = _listed(folder), stale(folder, files)
    for name in changed:
        if name not in old and (folder / name).exists():
            raise UsageError(
                f"{folder / name} is not from an earlier report, and would be overwritten;"
                " move it, or choose another folder"
            )
    # Listed first, so that the next report can replace an interrupted one.
    _list(folder, old.union(files))
    for name in changed:
        if name in files:
            write_atomically(folder / name, files[name])
        else:
            (folder / name).unlink()
    _list(folder, files)


def stale(folder: Path, files: Files) -> list[str]:
    """The files that `write` would make, change or remove."""

    def differs(name: str) -> bool:
        content, path = files.get(name), folder / name
        expected = content.encode() if isinstance(content, str) else content
        return (path.read_bytes() if path.is_file() else None) != expected

    return sorted(filter(differs, _listed(folder).union(files)))


def _listed(folder: Path) -> set[str]:
    listing = folder / LISTING
    names = listing.read_text("utf-8", "replace").splitlines() if listing.is_file() else []
    return {name for name in names if folder.resolve() in (folder / name).resolve().parents}


def _list(folder: Path, names: Iterable[str]) -> None:
    write_atomically(folder / LISTING, "".join(f"{name}\n" for name in sorted(names)))
