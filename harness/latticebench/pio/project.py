"""`pio run`, `-t upload` and `-t benchmark` for the cell that platformio.ini chooses."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from latticebench.build.images import current_image
from latticebench.build.options import BuildOptions
from latticebench.build.plan import Plan
from latticebench.build.planners import planner_for
from latticebench.build.suites import SUITES, with_suite
from latticebench.catalog.cells import built_in, pick_one
from latticebench.catalog.recipe import Recipe
from latticebench.device.access import Access
from latticebench.device.upload import program
from latticebench.errors import UsageError
from latticebench.files import write_atomically
from latticebench.measure.cell import measure_cell, with_resources
from latticebench.measure.settings import Settings
from latticebench.names import Selection
from latticebench.paths import OUT, WORK
from latticebench.pio.builder import add_steps, as_action
from latticebench.results.store import save
from latticebench.toolbox.tools import ensure


@dataclass(frozen=True)
class Project:
    """What an environment of platformio.ini asks for."""

    recipe: Recipe
    options: BuildOptions
    folder: Path
    protocol: str
    upload_port: str | None
    serial_port: str | None

    @classmethod
    def read(cls, name: str, config: Any) -> "Project":
        """From PlatformIO's `ProjectConfig`."""
        option = partial(config.get, f"env:{name}")
        chosen = [[option(key, "*")] for key in ("custom_scheme", "custom_impl")]
        clock = option("board_build.f_cpu", None)
        options = BuildOptions.parse(
            option("custom_opt", "3"),
            " ".join(option("build_flags", [])),
            int(clock.rstrip("UL")) // 10**6 if clock else None,
        )
        return cls(
            pick_one(built_in(), Selection([option("board", name)], *chosen)),
            options,
            Path(config.get("platformio", "build_dir"), name),
            option("upload_protocol", "emulator"),
            option("upload_port", None),
            option("monitor_port", None),
        )

    def plan(self, suite: str | None = None) -> Plan:
        """The steps of the cell's image, or of a Unity suite's."""
        ensure(self.recipe.target.tools)
        recipe = with_suite(self.recipe, SUITES / suite) if suite else self.recipe
        return planner_for(recipe.target, self.options, self.folder).plan(recipe)

    def access(self) -> Access:
        """How to reach the device that was uploaded to."""
        if self.protocol == "emulator":
            return Access()
        if not self.serial_port:
            raise UsageError("set monitor_port to the board's serial port")
        return Access(port=self.serial_port)


def _uploaded(project: Project) -> Path:
    """The file with the hash of the image that the device holds."""
    return WORK / "uploaded" / f"{project.recipe.target.name}-{project.protocol}"


def _upload(project: Project, plan: Plan) -> None:
    image = current_image(plan)
    assert image, "upload depends on the image"
    if project.protocol != "emulator":
        program(project.recipe.target, image.folder, project.protocol, project.upload_port)
    write_atomically(_uploaded(project), image.sha256)


def _benchmark(project: Project, plan: Plan) -> bool:
    from latticebench.terminal.summary import print_summary

    upload = f"`pio run -e {project.recipe.target.name} -t upload`"
    if not _uploaded(project).exists():
        raise UsageError(f"nothing has been uploaded: first {upload}")
    image = current_image(plan)
    if not image or image.sha256 != _uploaded(project).read_text():
        raise UsageError(
            f"the uploaded image is stale: the sources or options have changed; {upload} again"
        )
    recipe, settings = project.recipe, Settings(project.options, project.access())
    result = with_resources(measure_cell(recipe, image, settings), recipe, settings)
    print_summary([result])
    print(f"Result: {save(OUT / 'results', result)}", flush=True)
    return result.status != "failed"


def add_targets(env: Any) -> None:
    """The default build, `upload` and `benchmark`."""
    project = Project.read(env["PIOENV"], env.GetProjectConfig())
    if port := env.get("UPLOAD_PORT"):
        project = replace(project, upload_port=port)
    plan = project.plan(env.get("PIOTEST_RUNNING_NAME"))
    nodes = add_steps(env, plan.steps)
    env.Default(nodes)
    cell = project.recipe.cell
    upload = as_action(env, f"Uploading {cell}", lambda: _upload(project, plan))
    env.AddPlatformTarget("upload", nodes, upload, "Upload")
    benchmark = as_action(env, f"Measuring {cell}", lambda: _benchmark(project, plan))
    env.AddPlatformTarget("benchmark", None, benchmark, "Benchmark", "Measure what was uploaded")
