"""The user-facing exception, and validation that raises it."""

from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from pydantic import BaseModel
    from pydantic_core import ErrorDetails

Model = TypeVar("Model", bound="BaseModel")


class InputError(ValueError):
    """An error that the user can correct. The message gives the invalid value and the fix.

    Pages, the API, commands and jobs all show the message as it is, with no traceback.
    """


def validate(model: type[Model], data: Any, *, where: str = "") -> Model:
    """Build `model` from `data`, or raise InputError listing each problem after `where`."""
    from pydantic import ValidationError

    try:
        return model.model_validate(data)
    except ValidationError as error:
        problems = " ".join(_format_problem(problem, model) for problem in error.errors())
        raise InputError(f"{where}: {problems}" if where else problems) from None


def _format_problem(problem: "ErrorDetails", model: "type[BaseModel]") -> str:
    name = ".".join(str(part + 1 if isinstance(part, int) else part) for part in problem["loc"])
    if problem["type"] == "extra_forbidden":
        known = ", ".join(model.model_fields) if len(problem["loc"]) == 1 else ""
        return f"There is no setting '{name}'." + (f" Choose from: {known}." if known else "")
    if problem["type"] == "missing":
        return f"'{name}' is missing."
    message = problem["msg"].removeprefix("Value error, ").rstrip(".")
    if not name:
        return f"{message}."
    if isinstance(problem["input"], dict | list):
        return f"'{name}': {message}."
    return f"'{name}' is {problem['input']!r:.80}: {message}."
