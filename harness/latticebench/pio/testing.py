"""`pio test`: Unity suites on the cell that platformio.ini chooses."""

from functools import cached_property
from typing import Any

from platformio.public import TestCase, TestStatus, UnityTestRunner


class CustomTestRunner(UnityTestRunner):  # type: ignore[misc]
    """Unlike the stock runner, it goes by Unity's summary, and fails a program that has none."""

    # The builder brings Unity itself.
    EXTRA_LIB_DEPS = None

    @cached_property
    def project(self) -> Any:
        """Imported late: the platform, which the runner loads, first names the work folder."""
        from latticebench.pio.project import Project

        return Project(self.test_suite.env_name, self.project_config, self.platform)

    def setup(self) -> None:
        """Skip a suite that is for other schemes."""
        from latticebench.build.suites import suits

        if not suits(self.project.recipe, self.test_suite.test_name):
            self.test_suite.add_case(TestCase("for other schemes", TestStatus.SKIPPED))

    def configure_build_env(self, env: Any) -> Any:
        """Unity's output goes through the protocol, so it needs no configuration."""
        return env

    def stage_building(self) -> None:
        """Unless the suite was skipped."""
        if not self.test_suite.cases:
            super().stage_building()

    def stage_uploading(self) -> None:
        """Only a real board needs it."""
        if self.test_suite.cases or self.options.without_uploading:
            return
        if self.project.access(self.get_test_port()).port:
            self.run_project_targets(["__test", "upload"])

    def stage_testing(self) -> None:
        """Run the suite. PlatformIO does not recognise the line of every test that fails."""
        from latticebench.measure.suites import run_suite
        from latticebench.pio.suite_image import load_suite_image

        suite, project = self.test_suite, self.project
        if suite.cases or self.options.without_testing:
            return
        image = load_suite_image(project, suite.test_name)
        access = project.access(self.get_test_port())
        failures = run_suite(project.target, image, access, self.on_testing_data_output)
        if failures > suite.get_status_nums(TestStatus.FAILED):
            message = f"Unity's summary counts {failures} failed; `pio test -v` shows them all"
            suite.add_case(TestCase("summary", TestStatus.FAILED, message, stdout=message))
