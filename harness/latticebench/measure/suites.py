"""Running a Unity suite's image."""

import re
from collections.abc import Callable

from latticebench.build.image import Image
from latticebench.catalog.targets import Target
from latticebench.device.access import Access
from latticebench.device.device import connect
from latticebench.errors import CellError


def run_suite(target: Target, image: Image, access: Access, show: Callable[[bytes], None]) -> int:
    """The number of tests that failed, by Unity's summary. Its text goes to `show` as it comes."""

    def writer(name: str, offset: int, text: bytes) -> bool:
        show(text)
        return True

    with connect(target, image, access) as device:
        reply = device.run("unity", {}, writer=writer).reply
    summaries = re.findall(rb"\n(\d+) Tests (\d+) Failures", reply.outputs["text"])
    if not any(int(tests) for tests, _ in summaries):
        raise CellError("no tests", "the suite ended without running a test")
    return max(reply.status, sum(int(failures) for _, failures in summaries))
