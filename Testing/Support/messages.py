"""Collects the errors and warnings that VTK logs on any rank."""

import re
import tempfile
from dataclasses import dataclass
from typing import IO, Self

from vtkmodules.vtkCommonCore import vtkLogger

from Support.ranks import on_every_rank

_PREAMBLE = re.compile(r"^[^\n|]*\( *[\d.]+s\) \[[^\n|]*?(ERR|WARN|\w*)\| ", re.MULTILINE)
_logs: list[IO[str]] = []


@dataclass
class Message:
    level: str  # "ERR" or "WARN"
    text: str
    rank: int


class Messages:
    """The `messages` fixture. A test takes the messages it expects, and any other fails it."""

    def __enter__(self) -> Self:
        on_every_rank(_open_log)
        return self

    def __exit__(self, *_: object) -> None:
        on_every_rank(_close_log)

    def take(self) -> list[Message]:
        """All messages since the last call."""
        return [
            Message(level, text.strip(), rank)
            for rank, parts in enumerate(map(_PREAMBLE.split, on_every_rank(_read_log)))
            for level, text in zip(parts[1::2], parts[2::2])
            if level in ("ERR", "WARN")
        ]

    def error(self, *phrases: object) -> str:
        """Takes the one message, which must be an error that holds all the phrases."""
        return self._only("ERR", phrases)

    def warning(self, *phrases: object) -> str:
        """Takes the one message, which must be a warning that holds all the phrases."""
        return self._only("WARN", phrases)

    def _only(self, level: str, phrases: tuple[object, ...]) -> str:
        # VTK's executive adds a line of its own to every request that fails.
        found = [m for m in self.take() if "returned failure for request" not in m.text]
        assert [m.level for m in found] == [level], f"expected one {level}, but got {found}"
        for phrase in map(str, phrases):
            assert phrase in found[0].text, f"{phrase!r} is not in {found[0].text!r}"
        return found[0].text


def _open_log() -> None:
    _logs.append(tempfile.NamedTemporaryFile("r", errors="replace"))  # noqa: SIM115
    vtkLogger.LogToFile(_logs[0].name, vtkLogger.APPEND, vtkLogger.VERBOSITY_WARNING)
    vtkLogger.SetStderrVerbosity(vtkLogger.VERBOSITY_OFF)


def _read_log() -> str:
    return _logs[0].read()


def _close_log() -> None:
    vtkLogger.EndLogToFile(_logs[0].name)
    _logs.pop().close()
