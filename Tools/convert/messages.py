"""VTK's warnings and errors, without their source locations."""

import re
from typing import Any

from vtkmodules.util.misc import calldata_type
from vtkmodules.vtkCommonCore import VTK_STRING, vtkOutputWindow

from convert import ConvertError, warn


class Messages:
    """Collects errors. Warnings wait for `show_warnings`, since some may yet become errors."""

    def __init__(self) -> None:
        self.errors: list[str] = []
        self._waiting: list[str] | None = []

        @calldata_type(VTK_STRING)  # type: ignore[untyped-decorator]
        def on_message(_: Any, event: str, text: str) -> None:
            text = re.sub(r"\A.*, line \d+\n(\w+ \(0x\w+\): )?", "", text).strip()
            if event == "ErrorEvent":
                self.errors.append(text)
            elif self._waiting is not None:
                self._waiting.append(text)
            else:
                warn(text)

        for event in ("ErrorEvent", "WarningEvent"):
            vtkOutputWindow.GetInstance().AddObserver(event, on_message)

    def show_warnings(self) -> None:
        """Prints those that have waited, and later ones as they come."""
        for text in self._waiting or []:
            warn(text)
        self._waiting = None

    def check(self) -> None:
        """ParaView's own filters have no LastError."""
        if self.errors:
            raise ConvertError(self.errors[0])
