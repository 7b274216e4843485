"""What the scripts of the workflows share: the merge base, its files and the job's summary."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from latticebench.errors import UsageError
from latticebench.git import git


def merge_base(revision: str) -> str | None:
    """Where HEAD left the revision. For a branch's first push GitHub gives zeros, and so None."""
    if not revision.strip("0"):
        return None
    try:
        return git("merge-base", "--end-of-options", revision, "HEAD")
    except UsageError as error:
        raise UsageError(
            f"HEAD has no merge base with {revision}: check that name and, in a workflow, check"
            f" out with `fetch-depth: 0` ({error})"
        ) from error


def export_tree(repository: Path, commit: str, folder: Path) -> None:
    """A commit's files, links and checked-out submodules. The repository is only read."""
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as scratch:
        index = Path(scratch) / "index"
        git("-C", repository, "read-tree", commit, index=index)
        git("-C", repository, "checkout-index", "--all", f"--prefix={folder}/", index=index)
    for entry in git("-C", repository, "ls-tree", "-rz", commit).split("\0"):
        if entry.startswith("160000 "):
            _, _, rest = entry.split(" ", 2)
            pinned, path = rest.split("\t", 1)
            if (repository / path / ".git").exists():
                export_tree(repository / path, pinned, folder / path)


def publish(markdown: str) -> None:
    """To the log and, on GitHub, to the job's summary, which needs no permission."""
    print(markdown)
    if summary := os.environ.get("GITHUB_STEP_SUMMARY"):
        with Path(summary).open("a", encoding="utf-8") as file:
            file.write(markdown + "\n")
