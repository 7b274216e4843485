"""What a checkout renders from its results/: the tables of reports/, and the README's headline."""

from pathlib import Path

from latticebench.baseline import headline
from latticebench.files import write_atomically
from latticebench.report import folder
from latticebench.report.assembly import table_files
from latticebench.results.schema import Result
from latticebench.results.store import load_folders, path_for


def keep_only(checkout: Path, results: list[Result]) -> None:
    """Remove the results of cells that no longer exist."""
    kept = {path_for(checkout / "results", result) for result in results}
    for path in set((checkout / "results").glob("*/*/*.json*")) - kept:
        path.unlink()


def render(checkout: Path) -> Path:
    """Bring both up to date, and return the index of the tables."""
    files, readme = _fresh(checkout)
    folder.write(checkout / "reports", files)
    write_atomically(checkout / "README.md", readme)
    return checkout / "reports" / "README.md"


def stale(checkout: Path) -> list[str]:
    """The files that `render` would change. Without a baseline, whatever was rendered is stale."""
    if not any((checkout / "results").rglob("*.json")):
        return [f"reports/{name}" for name in folder.stale(checkout / "reports", {})]
    files, readme = _fresh(checkout)
    names = [f"reports/{name}" for name in folder.stale(checkout / "reports", files)]
    if readme != (checkout / "README.md").read_text("utf-8"):
        names.append("README.md")
    return names


def _fresh(checkout: Path) -> tuple[folder.Files, str]:
    results = load_folders([checkout / "results"])
    readme = headline.updated((checkout / "README.md").read_text("utf-8"), results)
    return table_files(results), readme
