"""What a kill or a crash of the machine could have left of a file, from a record of its changes.

Testing/Writing/FileSystem.cxx makes the record. Each rank counts as a machine of its own, so a
sync covers only that rank's writes.
"""

import enum
import random
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

PAGE = 4096


class Kind(enum.IntEnum):
    WRITE = 0
    RESIZE = enum.auto()
    SYNC = enum.auto()
    RENAME = enum.auto()
    SYNC_FOLDER = enum.auto()
    STEP_FINISHED = enum.auto()
    FLUSHED = enum.auto()
    TIME_PASSED = enum.auto()


@dataclass
class Event:
    kind: Kind
    rank: int
    inode: int
    address: int
    values: bytes

    def secures(self, earlier: "Event") -> bool:
        """Whether an earlier change is on the disk once this has happened."""
        if earlier.kind == Kind.RENAME:
            return self.kind in (Kind.SYNC_FOLDER, Kind.TIME_PASSED)
        is_own = (self.rank, self.inode) == (earlier.rank, earlier.inode)
        return self.kind == Kind.TIME_PASSED or (self.kind == Kind.SYNC and is_own)


def _events(record: bytes) -> Iterator[Event]:
    """A write of several pages is an event for each, since it can be cut short between them."""
    position = 0
    while position < len(record):
        kind, rank, inode, address, size = struct.unpack_from("5q", record, position)
        values = record[position + 40 : position + 40 + size]
        position += 40 + size
        starts = [0, *range(PAGE - address % PAGE, size, PAGE)]
        for start, end in zip(starts, [*starts[1:], size]):
            yield Event(Kind(kind), rank, inode, address + start, values[start:end])


class History:
    """`old` is the inode and the content that the file had before, if any."""

    def __init__(self, record: Path, old: tuple[int, bytes] = (0, b"")) -> None:
        self.events, self.old = list(_events(record.read_bytes())), old

    def moments_of(self, *kinds: Kind) -> list[int]:
        """Just after each such event. A moment is the number of events so far."""
        return [moment + 1 for moment, event in enumerate(self.events) if event.kind in kinds]

    def steps_finished(self, moment: int) -> int:
        return sum(event.kind == Kind.STEP_FINISHED for event in self.events[:moment])

    def after_kill(self, moment: int) -> bytes:
        return self._replay(self.events[:moment])

    def after_crash(self, moment: int, chance: random.Random) -> bytes:
        """Any of the changes that were not yet secured are missing."""
        kept, securing, share = list[Event](), list[Event](), chance.choice([0, 0.5, 0.9])
        for event in reversed(self.events[:moment]):
            if event.kind in (Kind.SYNC, Kind.SYNC_FOLDER, Kind.TIME_PASSED):
                securing.append(event)
            is_likely = event.kind == Kind.RENAME and chance.random() < 0.5
            if is_likely or chance.random() < share or any(s.secures(event) for s in securing):
                kept.append(event)
        return self._replay(kept[::-1])

    def _replay(self, events: list[Event]) -> bytes:
        named, files = self.old[0], {self.old[0]: bytearray(self.old[1])}
        for event in events:
            content = files.setdefault(event.inode, bytearray())
            end = event.address + len(event.values)
            content += bytes(max(end - len(content), 0))
            if event.kind == Kind.WRITE:
                content[event.address : end] = event.values
            elif event.kind == Kind.RESIZE:
                del content[end:]
            elif event.kind == Kind.RENAME:
                named = event.inode
        return bytes(files[named])
