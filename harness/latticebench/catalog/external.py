"""Other people's KEMs, in the layout of pqm4 or PQClean. Their folders are only ever read."""

import os
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import yaml

from latticebench.catalog.dialects import suited_targets
from latticebench.catalog.manifests import read_manifest
from latticebench.catalog.recipe import SUFFIXES, Recipe, sources_in
from latticebench.catalog.schemes import ExternalKem
from latticebench.catalog.targets import Target
from latticebench.console import say
from latticebench.errors import UsageError
from latticebench.paths import FIRMWARE, IMPLS

SUPPLIED = FIRMWARE / "supplied"
MAX_FOLDERS = 100_000
MAX_TEXT_BYTES = 2**20

# Our macro for each name that api.h may give a prefix or, as FrodoKEM's designers do, a suffix.
_API = {
    "LB_KEM_KEYPAIR": "crypto_kem_keypair",
    "LB_KEM_ENC": "crypto_kem_enc",
    "LB_KEM_DEC": "crypto_kem_dec",
    "LB_KEM_PK_BYTES": "CRYPTO_PUBLICKEYBYTES",
    "LB_KEM_SK_BYTES": "CRYPTO_SECRETKEYBYTES",
    "LB_KEM_CT_BYTES": "CRYPTO_CIPHERTEXTBYTES",
    "LB_KEM_SS_BYTES": "CRYPTO_BYTES",
}
# The coins must come from the host, and the harness has the `main`.
_LEFT_OUT = re.compile(r"randombytes|rng|PQC(gen|test)KAT.*")


def _text(path: Path) -> str:
    if not path.is_file():
        return ""
    if path.stat().st_size > MAX_TEXT_BYTES:
        raise UsageError(f"{path} is larger than the limit of {MAX_TEXT_BYTES // 2**20} MB")
    return path.read_text(encoding="utf-8-sig", errors="replace")


def _api(folder: Path) -> str:
    return re.sub(r"/\*.*?\*/|//[^\n]*", " ", _text(folder / "api.h"), flags=re.DOTALL)


def _is_kem(folder: Path) -> bool:
    return bool(re.search("CRYPTO_CIPHERTEXTBYTES|crypto_kem_", _api(folder)))


def implementation_folders(root: Path) -> list[Path]:
    """The folder itself, or every one below it, that has a KEM's api.h."""
    root = Path(os.path.abspath(root))  # noqa: PTH100 - a link keeps its own name
    if not root.is_dir():
        raise UsageError(f"--external: {root} is not a folder")
    found, pending = [], [root]
    for _ in range(MAX_FOLDERS):
        if not pending:
            break
        folder = pending.pop()
        if _is_kem(folder):
            found.append(folder)
            continue
        below = (path for path in folder.iterdir() if path.is_dir() and path.name[0] != ".")
        above = {path.resolve() for path in (folder, *folder.parents)}
        pending += [path for path in below if path.resolve() not in above]
    else:
        raise UsageError(f"--external: {root} has more than the limit of {MAX_FOLDERS:,} folders")
    if not found:
        raise UsageError(f"--external: neither {root} nor a folder below it has a KEM's api.h")
    return sorted(found)


def _scheme(folder: Path) -> ExternalKem:
    path = folder.parent / "META.yml"
    try:
        meta = yaml.load(_text(path), yaml.BaseLoader) or {}
    except (yaml.YAMLError, RecursionError) as error:
        raise UsageError(f"{path} is not YAML: {error}") from error
    if not isinstance(meta, dict):
        raise UsageError(f"{path} is not a list of `key: value` lines")
    digest = str(meta.get("nistkat-sha256", "")).strip().lower()
    if digest and not re.fullmatch("[0-9a-f]{64}", digest):
        raise UsageError(f"{path}: nistkat-sha256 is not 64 hexadecimal digits")
    claim = str(meta.get("claimed-security", folder.parent.name))
    return ExternalKem(folder.parent.name, digest or None, "cpa" not in claim.lower())


def _defines(folder: Path) -> list[str]:
    api = _api(folder)
    names = {}
    for macro, name in _API.items():
        spellings = re.findall(rf"\b\w*{name}\w*", api)
        names[macro] = min((s for s in spellings if "derand" not in s), key=len, default=name)
    prefix = names["LB_KEM_KEYPAIR"].partition("crypto_kem_keypair")[0]
    # Of pqm4's make fragment only the macros count: nothing of the user's is run.
    config = re.findall(r"(?<![\w-])-D(\S+)", re.sub("#.*", "", _text(folder / "config.mk")))
    return [f"MUPQ_NAMESPACE={prefix}", *(f"{k}={v}" for k, v in names.items()), *config]


def _with_own_symmetric(recipe: Recipe, paths: Sequence[Path]) -> Recipe:
    """Each header beside the user's files takes the place of ours, and so does its code."""
    for path in paths:
        if not (path.is_dir() or (path.is_file() and path.suffix in SUFFIXES)):
            raise UsageError(f"--symmetric: {path} is neither a folder nor a C or assembly file")
    paths = [path.absolute() for path in paths]
    folders = tuple(dict.fromkeys(path if path.is_dir() else path.parent for path in paths))
    listed = (file for path in paths for file in (sources_in(path) if path.is_dir() else [path]))
    files = tuple(file for file in listed if not _LEFT_OUT.fullmatch(file.stem))
    headers = {header.stem for folder in folders for header in folder.glob("*.h")}
    kept = [
        path for path in recipe.common if not (SUPPLIED in path.parents and path.stem in headers)
    ]
    note = "With the user's own symmetric code: " + ", ".join(file.name for file in files) + "."
    include = (*folders, *recipe.include)
    return replace(recipe, common=(*kept, *files), include=include, notes={"all": note})


def _recipe(folder: Path, name: str, target: Target, symmetric: Sequence[Path]) -> Recipe:
    recipe = read_manifest(SUPPLIED / "supplied.toml").apply(Recipe(target, _scheme(folder), name))
    if symmetric:
        recipe = _with_own_symmetric(recipe, symmetric)
    own = [path for path in sources_in(folder) if not _LEFT_OUT.fullmatch(path.stem)]
    stems = {path.stem for path in own if path.is_file() and b"lb_" in path.read_bytes()}
    return replace(
        recipe,
        implementation=name,
        external=folder,
        sources=(*own, *recipe.sources),
        # A copy of one of our primitives takes the place of the original.
        common=tuple(p for p in recipe.common if not (IMPLS in p.parents and p.stem in stems)),
        include=(folder, *recipe.include),
        defines=(*recipe.defines, *_defines(folder)),
    )


def _names(folders: list[Path]) -> dict[Path, str]:
    """A folder's own name; of two alike, each with the nearest ancestor's name that differs."""
    names = {}
    for folder in folders:
        alike = [f for f in folders if f.parts[-2:] == folder.parts[-2:]]
        counts = Counter(part for f in alike for part in set(f.parts))
        own = next((part for part in folder.parts[::-1] if counts[part] == 1), None)
        names[folder] = f"{folder.name}@{own}" if own and len(alike) > 1 else folder.name
    return names


def external_recipes(roots: Sequence[Path], symmetric: Sequence[Path] = ()) -> list[Recipe]:
    """A cell for each implementation below the roots, on each target that its sources suit."""
    folders = list(dict.fromkeys(f for root in roots for f in implementation_folders(root)))
    recipes = []
    for folder, name in _names(folders).items():
        if not (suited := suited_targets(folder)):
            say(f"Passing over {folder}: it is x86 code")
        recipes += [_recipe(folder, name, target, symmetric) for target in suited]
    if not recipes:
        raise UsageError("--external: x86 code suits no processor here")
    return sorted(recipes, key=lambda recipe: recipe.cell)
