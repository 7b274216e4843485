"""Running a Unity suite's image."""

import re
from collections.abc import Callable

from latticebench.build.image import Image
from latticebench.catalog.targets import Target
from latticebench.device.access import Access
from latticebench.device.device import connect
from latticebench.errors import CellError


def run_suite(target: Target, image: Image, access: Access, show: Callable[[bytes], None]) -> int:
    """The number of tests that failed. Unity's text goes to `show` as it comes."""

    def writer(name: str, offset: int, text: bytes) -> bool:
        show(text)
        return True

    with connect(target, image, access) as device:
        reply = device.run("unity", {}, writer=writer).reply
    if not re.search(rb"\n[1-9]\d* Tests \d+ Failures", reply.outputs["text"]):
        raise CellError("no tests", "the suite ended without running a test")
    return reply.status
