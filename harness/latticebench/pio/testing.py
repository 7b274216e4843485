"""`pio test`: Unity suites on the cell that platformio.ini chooses."""

from dataclasses import replace

from platformio.public import TestCase, TestStatus, UnityTestRunner

from latticebench.build.images import current_image
from latticebench.build.suites import suites_for
from latticebench.errors import UsageError
from latticebench.measure.suites import run_suite
from latticebench.pio.project import Project


class CustomTestRunner(UnityTestRunner):  # type: ignore[misc]
    """Unlike the stock runner, it fails a program that stops before Unity's summary."""

    # The builder brings Unity itself.
    EXTRA_LIB_DEPS = None

    def setup(self) -> None:
        """Read the environment's section."""
        self.project = Project.read(self.test_suite.env_name, self.project_config)
        if self.test_suite.test_name not in suites_for(self.project.recipe):
            self.test_suite.add_case(TestCase("for other schemes", TestStatus.SKIPPED))

    def stage_building(self) -> None:
        """Unless the suite was skipped."""
        if not self.test_suite.cases:
            super().stage_building()

    def stage_testing(self) -> None:
        """Upload, unless told not to, and run."""
        if self.test_suite.cases or self.options.without_testing:
            return
        project, access = self.project, self.project.access()
        if not (image := current_image(project.plan(self.test_suite.test_name))):
            raise UsageError("the suite is not built, or its sources have changed")
        if access.port and not self.options.without_uploading:
            port = self.options.upload_port or project.upload_port
            access = replace(access, programmer=project.protocol, programmer_port=port)
        run_suite(project.recipe.target, image, access, self.on_testing_data_output)
