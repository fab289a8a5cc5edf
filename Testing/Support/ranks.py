"""Runs Python on the ranks of the ParaView that runs the tests."""

import functools
import pickle
import sys
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import cloudpickle
import simhdf.vtkSimHDFReaders  # noqa: F401 (an object that Python sees first would hide its class)
import simhdf.vtkSimHDFWriters  # noqa: F401
from paraview.modules.vtkRemotingCore import vtkProcessModule

_PROCESS = vtkProcessModule.GetProcessModule()
RANK: int = _PROCESS.GetPartitionId()
COUNT: int = _PROCESS.GetNumberOfLocalPartitions()
SYMMETRIC = COUNT > 1 and bool(_PROCESS.GetSymmetricMPIMode())

if COUNT > 1:
    from mpi4py import MPI

    _WORLD = MPI.COMM_WORLD

_mailbox: dict[str, Any] = {}


@dataclass
class _ProxyId:
    value: int


def on_every_rank(function: Callable[..., Any], *arguments: Any) -> list[Any]:
    """What `function(*arguments)` returns on each rank, in rank order.

    A ParaView proxy among the arguments arrives as that rank's VTK object. The function, a lambda
    if you like, must not use paraview.simple, which only rank 0 has.
    """
    sent = [_ProxyId(a.GetGlobalID()) if hasattr(a, "SMProxy") else a for a in arguments]
    if COUNT == 1:
        return [function(*map(_resolve, sent))]
    if SYMMETRIC:
        outcomes = _WORLD.allgather(_attempt(function, sent))
    else:
        # The other ranks cannot import a test module, so they get a copy of the function.
        for name in [name for name in sys.modules if name.startswith("test_")]:
            cloudpickle.register_pickle_by_value(sys.modules[name])
        _mailbox["request"] = cloudpickle.dumps((function, sent))
        _wake_all_ranks()
        outcomes = _mailbox.pop("outcomes")
    for rank, (_, failure) in enumerate(outcomes):
        assert failure is None, f"on rank {rank}: {failure}"
    return [result for result, _ in outcomes]


def on_rank_zero(function: Callable[..., Any], *arguments: Any, **keywords: Any) -> Any:
    """Calls the function once, even under --symmetric, where all ranks run the test."""
    call = functools.partial(function, *arguments, **keywords)
    if not SYMMETRIC:
        return call()
    _WORLD.barrier()
    return on_every_rank(lambda: call() if RANK == 0 else None)[0]


def serve() -> None:
    """Each rank's side of `on_every_rank`."""
    request = _WORLD.bcast(_mailbox.pop("request", None))
    _mailbox["outcomes"] = _WORLD.gather(_attempt(_call_pickled, [request]))


def _call_pickled(request: bytes) -> Any:
    function, arguments = pickle.loads(request)
    return function(*map(_resolve, arguments))


def _attempt(function: Callable[..., Any], arguments: list[Any]) -> tuple[Any, str | None]:
    try:
        return function(*map(_resolve, arguments)), None
    except Exception:
        return None, traceback.format_exc()


def _resolve(argument: Any) -> Any:
    if not isinstance(argument, _ProxyId):
        return argument
    import paraview.modules.vtkRemotingServerManager  # noqa: F401 (defines the session's methods)

    return _PROCESS.GetSession().GetSIObject(argument.value).GetVTKObject()


def _wake_all_ranks() -> None:
    from paraview import servermanager

    source = servermanager.ProxyManager().NewProxy("sources", "ProgrammableSource")
    source.GetProperty("Script").SetElement(0, "import Support.ranks; Support.ranks.serve()")
    source.UpdateVTKObjects()
    source.UpdatePipeline()
