"""Other people's code, in the layout of pqm4 or PQClean. Their folders are only ever read."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import yaml

from latticebench.catalog.apis import Api, apis
from latticebench.catalog.claims import claims
from latticebench.catalog.dialects import suited_targets
from latticebench.catalog.manifests import read_manifest
from latticebench.catalog.randombytes import randombytes_macros
from latticebench.catalog.recipe import Recipe, sources_in
from latticebench.catalog.schemes import ExternalScheme
from latticebench.catalog.supplied import (
    is_left_out,
    with_own_symmetric,
    with_supplied,
    without_replaced,
)
from latticebench.catalog.targets import Target
from latticebench.console import say
from latticebench.errors import UsageError
from latticebench.names import distinguished, printable

MAX_FOLDERS = 100_000
MAX_TEXT_BYTES = 2**20


def _text(path: Path) -> str:
    if not path.is_file():
        return ""
    if path.stat().st_size > MAX_TEXT_BYTES:
        raise UsageError(f"{path} is larger than the limit of {MAX_TEXT_BYTES // 2**20} MB")
    return path.read_text(encoding="utf-8-sig", errors="replace")


def _declarations(header: Path) -> str:
    return re.sub(r"/\*.*?\*/|//[^\n]*", " ", _text(header), flags=re.DOTALL)


def api_of(header: Path) -> Api | None:
    """The API that an api.h declares, if it is there and declares one."""
    text = _declarations(header)
    known = (api for api in apis().values() if api.header_pattern)
    return next((api for api in known if re.search(api.header_pattern or "", text)), None)


def wanted_header() -> str:
    """What a folder must have, for a message."""
    names = [next(iter(api.header_names.values())) for api in apis().values() if api.header_names]
    return f"an api.h that declares {' or '.join(names)}"


def implementation_folders(root: Path) -> list[Path]:
    """The folder itself, or every one below it, that has an api.h of one of our APIs."""
    root = Path(os.path.abspath(root))  # noqa: PTH100 - a link keeps its own name
    if not root.is_dir():
        raise UsageError(f"--external: {root} is not a folder")
    found, pending = [], [root]
    for _ in range(MAX_FOLDERS):
        if not pending:
            break
        folder = pending.pop()
        if api_of(folder / "api.h"):
            found.append(folder)
            continue
        below = (path for path in folder.iterdir() if path.is_dir() and path.name[0] != ".")
        above = {path.resolve() for path in (folder, *folder.parents)}
        pending += [path for path in below if path.resolve() not in above]
    else:
        raise UsageError(f"--external: {root} has more than the limit of {MAX_FOLDERS:,} folders")
    if not found:
        raise UsageError(f"--external: neither {root} nor a folder below it has {wanted_header()}")
    return sorted(found)


def _scheme(path: Path, api: Api, implementation: str) -> ExternalScheme:
    """From the META.yml that the scheme's folder may have."""
    try:
        meta = yaml.load(_text(path), yaml.BaseLoader) or {}
    except (yaml.YAMLError, RecursionError) as error:
        raise UsageError(f"{path} is not YAML: {error}") from error
    if not isinstance(meta, dict):
        raise UsageError(f"{path} is not a list of `key: value` lines")
    digest = str(meta.get("nistkat-sha256", "")).strip().lower()
    if digest and not re.fullmatch("[0-9a-f]{64}", digest):
        raise UsageError(f"{path}: nistkat-sha256 is not 64 hexadecimal digits")
    name = printable(path.parent.name)
    claim = str(meta.get("claimed-security", name))
    return ExternalScheme(
        name,
        api,
        digest or None,
        cca="cpa" not in claim.lower(),
        nistkat_rng=str(meta.get("nistkat-rng", "nist")).strip().lower(),
        claims=claims(name, implementation, str(meta.get("name", ""))),
    )


def _name_macros(header: Path, api: Api) -> list[str]:
    """An api.h may give each name a prefix or, as FrodoKEM's designers do, a suffix."""
    text, names = _declarations(header), {}
    for macro, name in api.header_names.items():
        spellings = re.findall(rf"\b\w*{name}\w*", text)
        names[macro] = min((s for s in spellings if "derand" not in s), key=len, default=name)
    macro, name = next(iter(api.header_names.items()))
    namespace = names[macro].partition(name)[0]
    return [f"MUPQ_NAMESPACE={namespace}", *(f"{macro}={name}" for macro, name in names.items())]


def _config_macros(path: Path) -> list[str]:
    """Of pqm4's make fragment only the macros count: nothing of the user's is run."""
    return re.findall(r"(?<![\w-])-D(\S+)", re.sub("#.*", "", _text(path)))


def surroundings(target: Target, folder: Path, name: str, header: Path) -> Recipe:
    """The recipe of an implementation, as yet without its own sources."""
    api, meta, config = api_of(header), folder.parent / "META.yml", folder / "config.mk"
    assert api, "the caller has looked"
    recipe = with_supplied(Recipe(target, _scheme(meta, api, folder.name), name))
    recipe = read_manifest(api.folder / "external.toml").apply(recipe)
    macros = *_name_macros(header, api), *randombytes_macros(folder, header.parent)
    return replace(
        recipe,
        implementation=name,
        folder=folder,
        external=True,
        include=(header.parent, *recipe.include),
        defines=(*recipe.defines, *macros, *_config_macros(config)),
        described_by=(*recipe.described_by, *filter(Path.is_file, (meta, config))),
    )


def _recipe(folder: Path, name: str, target: Target, symmetric: Sequence[Path]) -> Recipe:
    recipe = without_replaced(surroundings(target, folder, name, folder / "api.h"), [folder])
    if symmetric:
        recipe = with_own_symmetric(recipe, symmetric)
    own = [path for path in sources_in(folder) if not is_left_out(path)]
    return replace(recipe, sources=(*own, *recipe.sources))


def _names(folders: list[Path]) -> dict[Path, str]:
    """A folder's own name; of several alike, each with what tells it from the others."""
    alike: dict[tuple[str, ...], list[Path]] = {}
    for folder in folders:
        alike.setdefault(folder.parts[-2:], []).append(folder)
    names = {}
    for group in alike.values():
        for folder in group:
            others = [other for other in group if other != folder]
            names[folder] = distinguished(printable(folder.name), folder, others)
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
