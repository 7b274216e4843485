"""Which commit a result is of."""

import os
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from latticebench.build.disk import content_hash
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


def _repository(folder: Path) -> Path | None:
    return next((each for each in (folder, *folder.parents) if (each / ".git").exists()), None)


def _links_to(paths: Iterable[Path], depth: int = 0) -> Iterator[Path]:
    """Every link that the way to some files leads through."""
    for step in {step for path in paths for step in (path, *path.parents)}:
        if depth < _MOST_LINKS and step.is_symlink():
            link = step.parent.resolve() / step.name
            yield link
            yield from _links_to([link.parent / link.readlink()], depth + 1)


def _as_committed(repository: Path, files: Collection[Path], folders: Iterable[Path]) -> bool:
    """Whether HEAD has the files as they are, and all that it has of the folders is unchanged."""
    names = {os.path.relpath(path, repository) for path in files}
    watched = [*names, *(os.path.relpath(folder, repository) for folder in folders)]
    with TemporaryDirectory() as scratch:
        # A new index knows no dates, so git compares contents.
        def ask(*arguments: str) -> str:
            return git(*_OPTIONS, "-C", repository, *arguments, index=Path(scratch, "index"))

        ask("read-tree", "HEAD")
        tracked = set(ask("ls-files", "-z", "--", *watched).split("\0"))
        changed = ask("diff", "--name-only", "--ignore-submodules=dirty", "--", *watched)
    return names <= tracked and not changed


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
        _as_committed(repository, files, [folder] if folder and repository == root else [])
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
