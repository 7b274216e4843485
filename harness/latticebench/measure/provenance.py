"""Which commit a result is of."""

import os
import time
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from latticebench.build.disk import Stamp, content_hash, stamp
from latticebench.build.image import Image
from latticebench.build.plan import descriptions
from latticebench.catalog.recipe import Recipe
from latticebench.errors import UsageError
from latticebench.git import git
from latticebench.paths import IMPLS, INSTALLED, PACKAGE, PLATFORM, PROJECT

# As many as Linux follows.
_MOST_LINKS = 40
# Whatever the user's configuration: names are no patterns, and nothing is written but our index.
_OPTIONS = (
    "--literal-pathspecs",
    "-c",
    "diff.autoRefreshIndex=true",
    "-c",
    "core.splitIndex=false",
)
# The commits, names and stamps of files that were as committed: a run's cells share most of theirs.
_unchanged: set[tuple[str, str, Stamp]] = set()


def _repository(folder: Path) -> Path | None:
    return next((each for each in (folder, *folder.parents) if (each / ".git").exists()), None)


def _links_to(paths: Iterable[Path], depth: int = 0) -> Iterator[Path]:
    """Every link that the way to some files leads through."""
    for step in {step for path in paths for step in (path, *path.parents)}:
        if depth < _MOST_LINKS and step.is_symlink():
            link = step.parent.resolve() / step.name
            yield link
            yield from _links_to([link.parent / link.readlink()], depth + 1)


@cache
def _tracked(repository: Path, head: str) -> frozenset[str]:
    return frozenset(git("-C", repository, "ls-tree", "-rz", "--name-only", head).split("\0")[:-1])


def _settled_stamp(path: str) -> Stamp | None:
    """That of a plain file, if any further change would be sure to alter it."""
    now_ns, found = time.time_ns(), stamp(path)
    is_plain = os.path.isfile(path) and not os.path.islink(path)  # noqa: PTH113, PTH114
    return found if found and is_plain and found.is_settled(now_ns) else None


def _differ(repository: Path, head: str, names: Iterable[str]) -> bool:
    with TemporaryDirectory() as scratch:
        # A new index knows no dates, so git compares contents.
        def ask(*arguments: str) -> str:
            return git(*_OPTIONS, "-C", repository, *arguments, index=Path(scratch, "index"))

        ask("read-tree", head)
        return bool(ask("diff", "--name-only", "--ignore-submodules=dirty", "--", *names))


def _as_committed(repository: Path, files: Collection[Path], folder: Path | None) -> bool:
    """Whether HEAD has the files as they are, and all that it has of the folder is unchanged."""
    head = git("-C", repository, "rev-parse", "--verify", "HEAD")
    tracked, top = _tracked(repository, head), f"{repository}/"
    # Each file's name, with the name by which git is asked about it.
    asked = {name: name for name in (str(path).removeprefix(top) for path in files)}
    if not asked.keys() <= tracked:
        return False
    if folder:
        below = (name for name in tracked if (top + name).startswith(f"{folder}/"))
        asked |= dict.fromkeys(below, os.path.relpath(folder, repository))
    unknown = {(head, name, _settled_stamp(top + name)) for name in asked} - _unchanged
    if unknown and _differ(repository, head, {asked[name] for _, name, _ in unknown}):
        return False
    _unchanged.update((head, name, found) for _, name, found in unknown if found)
    return True


def is_committed(root: Path, paths: Iterable[Path], folder: Path | None = None) -> bool:
    """Whether a repository's HEAD, with its submodules, has these files and the links to them."""
    paths = list(paths)
    pending = {path.resolve() for path in paths}
    if not all(path.is_relative_to(root) for path in pending):
        return False
    pending |= {link for link in _links_to(paths) if link.is_relative_to(root)}
    by_repository: dict[Path, set[Path]] = defaultdict(set)
    while pending:
        path = pending.pop()
        repository = _repository(path.parent) or root
        by_repository[repository].add(path)
        if repository != root:
            pending.add(repository)
    return all(
        _as_committed(repository, files, folder if repository == root else None)
        for repository, files in by_repository.items()
    )


def _is_ours(path: Path) -> bool:
    return any(path.is_relative_to(folder) for folder in (IMPLS, PACKAGE, PLATFORM.parent))


def commit(recipe: Recipe, image: Image | None) -> str | None:
    """The commit of the user's folder, or else of this checkout. It ends in `-dirty` unless it has
    every file that went into the image; ours must be as this checkout's commit has them."""
    checkout = PROJECT if not INSTALLED and (PROJECT / ".git").exists() else None
    folder = recipe.folder.resolve() if recipe.folder else PACKAGE
    if not (root := _repository(folder) if recipe.folder else checkout):
        return None
    built = image.sources if image else {}
    paths = [*map(Path, built)] or [*recipe.sources, *recipe.common, *descriptions(recipe)]
    theirs = [path for path in paths if root == checkout or not _is_ours(path)]
    ours = [path for path in paths if path not in theirs]
    try:
        head = git("-C", root, "rev-parse", "--verify", "HEAD")
        clean = is_committed(root, theirs, folder)
        clean = clean and not (checkout and ours and not is_committed(checkout, ours))
    except (UsageError, FileNotFoundError):  # no commit yet, or no git
        return None
    # git looked at the files as they are now, which may be later than the build.
    clean = clean and all(content_hash(path) == content for path, content in built.items())
    return head if clean else f"{head}-dirty"
