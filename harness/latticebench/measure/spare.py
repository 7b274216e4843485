"""A second emulator of the same image, for runs that right code need not survive."""

from contextlib import ExitStack
from typing import Self

from latticebench.device.device import Device, connect
from latticebench.device.session import Inputs
from latticebench.errors import CellError


class Spare:
    """Use it in a `with`. It starts when first needed, and again after each crash."""

    def __init__(self, main: Device) -> None:
        self._main = main
        self._stack = ExitStack()
        self._device: Device | None = None
        self.crashes: list[CellError] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    @property
    def exists(self) -> bool:
        """A real board has none."""
        return not self._main.access.port

    def outputs(
        self, operation: str, inputs: Inputs, *, misalignment: int = 0
    ) -> dict[str, bytes] | None:
        """None if the operation crashes or returns an error."""
        if not self._device:
            main = self._main
            self._device = self._stack.enter_context(connect(main.target, main.image, main.access))
        try:
            reply = self._device.run(
                operation, inputs, misalignment=misalignment, stack=False
            ).reply
        except CellError as error:
            self.crashes.append(error)
            self._device = None
            self._stack.close()
            return None
        return None if reply.status else reply.outputs
