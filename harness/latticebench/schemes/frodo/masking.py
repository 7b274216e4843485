"""A fixed-against-random t-test on the register switching of decapsulation's product B'S."""

import csv
import io
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from latticebench.build.design import designs
from latticebench.build.images import build
from latticebench.catalog.recipe import Recipe
from latticebench.console import say
from latticebench.device.device import Device, connect
from latticebench.errors import CellError, UsageError
from latticebench.measure.jobs import Job, prepare
from latticebench.measure.settings import Settings
from latticebench.measure.trial import seeded
from latticebench.schemes.frodo import Frodo, model

# The customary limit of leakage assessment: about one sample in 150,000 passes it by chance.
THRESHOLD = 4.5
# A product that is expected to leak gets a tenth of the traces, but no fewer than this.
LEAST_TRACES = 40

Masks = Literal["none", "fresh", "constant"]
Traces = NDArray[np.float64]


class TTest(NamedTuple):
    """One test. `masks` is `constant` for a masked core that is denied fresh randomness."""

    scheme: str
    implementation: str
    masks: Masks
    traces: int
    samples: int
    max_t: float
    flagged_samples: int
    verdict: Literal["leaks", "passes"]

    @property
    def as_expected(self) -> bool:
        """Fresh masks pass. If anything else does, the test is blind."""
        return (self.verdict == "passes") == (self.masks == "fresh")


def welch_t(fixed: Traces, random: Traces) -> Traces:
    """For each sample. Counts are whole numbers, so no variance is taken as less than the 1/12 of
    rounding, and constant samples give a finite t."""
    spread = sum(np.maximum(g.var(axis=0, ddof=1), 1 / 12) / len(g) for g in (fixed, random))
    return np.asarray((fixed.mean(axis=0) - random.mean(axis=0)) / np.sqrt(spread))


def confirmed_t(fixed: Traces, random: Traces) -> Traces:
    """The |t| that two independent halves of the traces both reach, in the same direction. Among
    thousands of samples, one half alone would too often pass the threshold by chance."""
    first, second = map(welch_t, np.array_split(fixed, 2), np.array_split(random, 2))
    return np.where(first * second > 0, np.minimum(abs(first), abs(second)), 0)


def _record(device: Device, p: Frodo, masks: Masks, count: int) -> tuple[Traces, Traces]:
    """Traces with one S and with a new S each time, shuffled. Everything else stays the same."""
    pk, sk = model.keygen(p, seeded("masking keygen", p.keygen_coin_bytes))
    ct, _ = model.encaps(p, pk, seeded("masking encaps", p.encaps_coin_bytes))
    start, length = p.secret_bytes + len(pk), 16 * p.n
    entries = model.words(sk[start : start + length])
    generator = np.random.default_rng(0)
    groups: tuple[list[model.Matrix], list[model.Matrix]] = [], []
    for index, is_random in enumerate(generator.permutation(count) % 2):
        s = generator.choice(entries, len(entries)) if is_random else entries
        key = sk[:start] + model.to_bytes(s) + sk[start + length :]
        seed = seeded(f"masks {index if masks == 'fresh' else 0}", 16)
        reply = device.run("switching", {"ct": ct, "sk": key, "seed": seed}).reply
        if reply.status != 0:
            raise CellError("error return", f"it returned {reply.status}", operation="switching")
        groups[is_random].append(np.trim_zeros(model.words(reply.outputs["trace"]), "b"))
    return np.array(groups[0], np.float64), np.array(groups[1], np.float64)


def _test_cell(recipe: Recipe, settings: Settings, traces: int) -> Iterator[TTest]:
    assert isinstance(recipe.scheme, Frodo)
    masked = designs(recipe)["decaps"].parameters["MASKED"]
    kinds: tuple[Masks, ...] = ("fresh", "constant") if masked else ("none",)
    with connect(recipe.target, build(recipe, settings.build), settings.access) as device:
        for masks in kinds:
            count = traces if masks == "fresh" else max(traces // 10, LEAST_TRACES)
            say(f"{recipe.cell}: {count} traces, masks: {masks}")
            t = confirmed_t(*_record(device, recipe.scheme, masks, count))
            flagged = int((t > THRESHOLD).sum())
            yield TTest(
                scheme=recipe.scheme.name,
                implementation=recipe.implementation,
                masks=masks,
                traces=count,
                samples=len(t),
                max_t=round(float(t.max()), 2),
                flagged_samples=flagged,
                verdict="leaks" if flagged else "passes",
            )


def assess(recipes: Iterable[Recipe], settings: Settings, traces: int) -> list[TTest]:
    """Test those of the cells that are hardware."""
    if not (hardware := [recipe for recipe in recipes if recipe.target.hardware]):
        raise UsageError("register switching is simulated only for FPGA cells, and none is chosen")
    prepare([Job(recipe, settings) for recipe in hardware])
    return [outcome for recipe in hardware for outcome in _test_cell(recipe, settings, traces)]


def as_csv(outcomes: Iterable[TTest]) -> str:
    """With a header."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([TTest._fields, *outcomes])
    return text.getvalue()
