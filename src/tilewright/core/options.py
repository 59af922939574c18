"""A function's options are defined once, as the fields of a dataclass.

`takes` makes them the keywords of a solver's public function, and `documented` lists any public
function's parameters in its help. Batch jobs and the server pass those keywords on, and the command
line makes a flag of each field that was declared by `option`.
"""

import dataclasses
import difflib
import functools
import inspect
import threading
from collections.abc import Callable, Collection
from typing import (
    Any,
    Literal,
    NamedTuple,
    ParamSpec,
    Protocol,
    TypeVar,
    cast,
    get_args,
    get_origin,
)

from tilewright.core.control import ProgressListener, Run
from tilewright.core.errors import InputError, quoted

Keywords = ParamSpec("Keywords")
Options = TypeVar("Options")
Value = TypeVar("Value")
Puzzle = TypeVar("Puzzle", contravariant=True)
Outcome = TypeVar("Outcome", covariant=True)
Function = TypeVar("Function", bound=Callable[..., Any])


class KeywordError(InputError, TypeError):
    """A function was given a keyword that it does not have."""


class Help(NamedTuple):
    """`value` stands for the option's value, as in "N". An option that is on or off has none."""

    value: str | None
    text: str
    names_a_file: bool = False
    python_only: bool = False


def option(default: Value, value: str | None, text: str, *, names_a_file: bool = False) -> Value:
    """A field that people can set from every front end."""
    return dataclasses.field(default=default, metadata={"help": Help(value, text, names_a_file)})


def python_only(default: Value, text: str) -> Value:
    """A field that has no flag, and that a request to the server cannot set."""
    return dataclasses.field(default=default, metadata={"help": Help(None, text, python_only=True)})


def helps(options: type) -> dict[str, Help]:
    """The fields that `option` declared, with those that all solvers share last."""
    return {name: help for name, help in _declared(options).items() if not help.python_only}


def _declared(options: type) -> dict[str, Help]:
    fields = sorted(dataclasses.fields(options), key=lambda field: hasattr(RunOptions, field.name))
    return {field.name: field.metadata["help"] for field in fields if field.metadata}


@dataclasses.dataclass(frozen=True, kw_only=True)
class RunOptions:
    """The options that every solver has."""

    seed: int | None = option(0, "N", "The same seed and options give the same result.")
    time_limit: float | None = option(None, "SECONDS", "The time to use at most, for each puzzle.")
    threads: int | None = option(None, "N", "Threads to use.  [default: all cores]")
    progress: ProgressListener | None = python_only(
        None, "Gets a `Progress` up to 20 times a second, perhaps on another thread."
    )
    stop: threading.Event | None = python_only(
        None, "Once it is set, the work ends with its best result so far."
    )

    def new_run(self) -> Run:
        return Run(**{f.name: getattr(self, f.name) for f in dataclasses.fields(RunOptions)})


class Solver(Protocol[Puzzle, Keywords, Outcome]):
    def __call__(
        self, puzzle: Puzzle, *_: Keywords.args, **options: Keywords.kwargs
    ) -> Outcome: ...


def takes(
    options: Callable[Keywords, Options], **texts: str
) -> Callable[[Callable[[Puzzle, Options], Outcome]], Solver[Puzzle, Keywords, Outcome]]:
    """Turn `solve(puzzle, options)` into a `documented` `solve(puzzle, *, each option)`."""

    def decorate(solve: Callable[[Puzzle, Options], Outcome]) -> Solver[Puzzle, Keywords, Outcome]:
        @functools.wraps(solve)
        def with_keywords(
            puzzle: Puzzle, *none: Keywords.args, **given: Keywords.kwargs
        ) -> Outcome:
            return solve(puzzle, options(*none, **given))

        public = documented(cast(type, options), **texts)(with_keywords)
        return cast(Solver[Puzzle, Keywords, Outcome], public)

    return decorate


def documented(*definitions: type, **texts: str) -> Callable[[Function], Function]:
    """List a public function's parameters in its help, and refuse a wrong keyword by its name.

    A parameter is explained by one of the `texts`, or by the field of its name in `definitions`.
    One called `options` stands for all the fields of the first definition.
    """

    def decorate(function: Function) -> Function:
        own = inspect.signature(function)
        parameters = dict(own.parameters)
        if parameters.pop("options", None):
            keywords = inspect.signature(definitions[0]).parameters
            for name in [*_declared(definitions[0]), *keywords]:
                parameters.setdefault(name, keywords[name])
        package = function.__module__.removeprefix("tilewright.").partition(".")[0]

        @functools.wraps(function)
        def checked(*arguments: Any, **given: Any) -> Any:
            for keyword in given:
                if keyword not in parameters:
                    raise _wrong_keyword(f"{package}.{function.__name__}", keyword, parameters)
            return function(*arguments, **given)

        known = {name: h.text for kind in definitions for name, h in _declared(kind).items()}
        listed = [_explained(each, (known | texts).get(name)) for name, each in parameters.items()]
        opening = inspect.cleandoc(function.__doc__ or "")
        checked.__doc__ = "\n".join([opening, "", "Parameters", "----------", *listed])
        checked.__annotations__ = {name: each.annotation for name, each in parameters.items()}
        checked.__annotations__["return"] = own.return_annotation
        vars(checked)["__signature__"] = own.replace(parameters=list(parameters.values()))
        return cast(Function, checked)

    return decorate


def _explained(parameter: inspect.Parameter, text: str | None) -> str:
    """A parameter's entry in a docstring: its name, any choices and its default, then its text."""
    kinds = [parameter.annotation, *get_args(parameter.annotation)]
    choices = [repr(c) for kind in kinds if get_origin(kind) is Literal for c in get_args(kind)]
    facts = ["{" + ", ".join(choices) + "}"] if choices else []
    text, _, default = (text or "").removesuffix("]").partition("  [default: ")
    if default:
        facts.append(f"default: {default}")
    elif parameter.default is not parameter.empty:
        facts.append("optional" if parameter.default is None else f"default {parameter.default!r}")
    return f"{parameter.name} : {', '.join(facts)}".rstrip(" :") + f"\n    {text}".rstrip()


def _wrong_keyword(function: str, keyword: str, known: Collection[str]) -> KeywordError:
    (nearest,) = difflib.get_close_matches(keyword.lower(), known, n=1, cutoff=0)
    return KeywordError(
        "wrong_keyword",
        "{function}() has no keyword {keyword}; the nearest is {nearest!r}",
        function=function,
        keyword=quoted(keyword),
        nearest=nearest,
    )
