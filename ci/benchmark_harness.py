"""How fast the harness itself is, as a Markdown table. Run it on an idle computer.

It works in a copy of the checkout, with a work folder of its own.
"""

import argparse
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from latticebench.build.images import build_one
from latticebench.catalog.cells import built_in, pick_one
from latticebench.device.device import connect
from latticebench.measure.settings import Settings
from latticebench.names import Selection
from latticebench.paths import PROJECT

PROCESSORS = "--target stm32f407 --target atxmega128a1 --target arm64"
ONE_CELL = "run --target stm32f407 --scheme FrodoKEM-640-AES --impl m4-fast"


def meter_rate(target: str, implementation: str, unit: str) -> str:
    """Of key generation for FrodoKEM-640-AES, with the profile on and the transfers included."""
    recipe = pick_one(built_in(), Selection([target], ["FrodoKEM-640-AES"], [implementation]))
    with connect(recipe.target, build_one(recipe, Settings().build), Settings().access) as device:
        start = time.perf_counter()
        readings = [device.run("keygen", {"coins": bytes(64)}).reading for _ in range(5)]
        seconds = time.perf_counter() - start
    return f"{sum(r.fields[unit] for r in readings if r) / seconds / 1e6:.0f} M"


def timed(copy: Path, arguments: str) -> str:
    """One command's real time."""
    environment = os.environ | {"PYTHONPATH": str(copy / "harness"), "LATTICEBENCH_WORK": ""}
    command = [sys.executable, "-m", "latticebench", *arguments.split()]
    start = time.perf_counter()
    subprocess.run(command, cwd=copy, env=environment, check=True, capture_output=True)
    return f"{time.perf_counter() - start:.1f} s"


def row(what: str, figure: str) -> None:
    """Print at once, since some rows take long."""
    print(f"| {what} | {figure} |", flush=True)


def main() -> None:
    """Every row."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", action="store_true", help="also every cell of the processors")
    everything = parser.parse_args().all
    print("| | Measured |\n|---|---|")
    row("Cycle model, instructions a second", meter_rate("stm32f407", "ref", "instructions"))
    row("XMEGA simulator, cycles a second", meter_rate("atxmega128a1", "avr-stream", "count"))
    with tempfile.TemporaryDirectory() as name:
        copy = Path(name)
        for folder in ("harness", "impls", "reports", "results"):
            shutil.copytree(PROJECT / folder, copy / folder)
        row("`./bench`, nothing built", timed(copy, ""))
        kernel = copy / "impls/m4asm/frodo/dot.S"
        kernel.write_text(kernel.read_text().replace("    push", "    nop\n    push", 1))
        row("From editing a Cortex-M4 kernel to a 640-AES cell's figures", timed(copy, ONE_CELL))
        if everything:
            shutil.rmtree(copy / ".pio")
            row(
                "Every cell of the three processors, nothing built",
                timed(copy, f"run {PROCESSORS}"),
            )
            row("The same, nothing changed", timed(copy, f"run {PROCESSORS}"))
    largest = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    row("Memory of the largest process", f"{largest / 1024:.0f} MB")


if __name__ == "__main__":
    main()
