"""Job functions by stable name. Job rows store that name, so a function can move or be renamed."""

from collections.abc import Callable
from importlib import import_module
from typing import Any, Literal, NamedTuple, TypeVar

from django.conf import settings

JobFunction = TypeVar("JobFunction", bound=Callable[..., Any])


class JobType(NamedTuple):
    name: str
    queue: str


_TYPES: dict[Callable[..., Any], JobType] = {}


def job(name: str, queue: Literal["runs", "interactive"]) -> Callable[[JobFunction], JobFunction]:
    """Register `function(job, **arguments)` under `name`, to be run by workers of `queue`.

    It may run more than once, so its writes must be idempotent. Its return value is stored as JSON
    in `Job.result`. Changing `name` or a parameter's name needs a migration of the job rows.
    """

    def register_function(function: JobFunction) -> JobFunction:
        if any(other.name == name for other in _TYPES.values()):
            raise ValueError(f"A job named {name!r} is already registered.")
        _TYPES[function] = JobType(name, queue)
        return function

    return register_function


def get_job_type(function: Callable[..., Any]) -> JobType:
    """Return the name and queue that `function` was registered with."""
    return _TYPES[function]


def load_job_function(name: str) -> Callable[..., Any]:
    """Return the function registered as `name`, importing `settings.JOB_MODULES` until it is."""
    for module in settings.JOB_MODULES:
        import_module(module)
        for function, job_type in _TYPES.items():
            if job_type.name == name:
                return function
    raise LookupError(f"No module in JOB_MODULES registers a job named {name!r}.")
