"""How fast the harness itself is, as CSV. Run it on an idle computer.

It works in a copy of the checkout, with a work folder of its own.
"""

import argparse
import os
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from latticebench.build.images import build
from latticebench.catalog.cells import built_in, pick_one
from latticebench.device.device import connect
from latticebench.device.labels import Labels
from latticebench.measure.settings import Settings
from latticebench.names import Selection
from latticebench.paths import PROJECT
from speed_table import header, row

PROCESSORS = "--target stm32f407 --target atxmega128a1 --target arm64"
ONE_CELL = "run --target stm32f407 --scheme FrodoKEM-640-AES --impl m4-fast"
TRACKED = [
    ("stm32f407", "ref"),
    ("stm32f407", "m4-fast"),
    ("atxmega128a1", "avr-stream"),
    ("arm64", "ref"),
    ("arm64", "neon-fast"),
]


def meter_rate(target: str, implementation: str, unit: str, labels: Labels | None = None) -> float:
    """Millions a second, of key generation for FrodoKEM-640-AES, transfers included."""
    recipe = pick_one(built_in(), Selection([target], ["FrodoKEM-640-AES"], [implementation]))
    image = build(recipe, Settings().build)
    with connect(recipe.target, image, Settings().access, labels) as device:
        start = time.perf_counter()
        readings = [device.run("keygen", {"coins": bytes(64)}).reading for _ in range(5)]
        seconds = time.perf_counter() - start
    return float(sum(r.fields[unit] for r in readings if r) / seconds / 1e6)


def timed(copy: Path, arguments: str) -> float:
    """One command's real time."""
    environment = os.environ | {"PYTHONPATH": str(copy / "harness"), "LATTICEBENCH_WORK": ""}
    command = [sys.executable, "-m", "latticebench", *arguments.split()]
    start = time.perf_counter()
    subprocess.run(command, cwd=copy, env=environment, check=True, capture_output=True)
    return time.perf_counter() - start


def edited(copy: Path) -> float:
    """The time from one more edit of a kernel to its cell's figures."""
    kernel = copy / "impls/m4asm/frodo/dot.S"
    kernel.write_text(kernel.read_text().replace("    push", "    nop.w\n    push", 1))
    return timed(copy, ONE_CELL)


def main() -> None:
    """Every row."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", action="store_true", help="also every cell of the processors")
    everything = parser.parse_args().all
    header()
    row("Cycle model", meter_rate("stm32f407", "ref", "instructions"), "M instructions/s")
    row("XMEGA simulator", meter_rate("atxmega128a1", "avr-stream", "count"), "M cycles/s")
    for target, implementation in TRACKED:
        rate = meter_rate(target, implementation, "instructions", Labels({"coins": 1}))
        row(f"Tracking secrets, {target} {implementation}", rate, "M instructions/s")
    with tempfile.TemporaryDirectory() as name:
        copy = Path(name)
        for folder in ("harness", "impls", "reports", "results"):
            shutil.copytree(PROJECT / folder, copy / folder)
        row("./bench, nothing built", timed(copy, ""), "s")
        if everything:
            shutil.rmtree(copy / ".pio")
            for state in ("nothing built", "nothing changed"):
                seconds = timed(copy, f"run {PROCESSORS}")
                row(f"Every cell of the three processors, {state}", seconds, "s")
        seconds = statistics.median(edited(copy) for _ in range(5))
        row(
            "From editing a Cortex-M4 kernel to a 640-AES cell's figures, median of 5", seconds, "s"
        )
    largest = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    row("Memory of the largest process", largest / 1024, "MB")


if __name__ == "__main__":
    main()
