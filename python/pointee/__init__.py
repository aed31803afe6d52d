"""Recovers the types of LLVM's pointers, and translates LLVM IR and DXIL to SPIR-V.

A module is LLVM text, LLVM bitcode or DXIL. Other threads run while a function works.
"""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypedDict, Unpack

from . import _native
from ._native import CAST, FIXED, HINT

__all__ = [
    "CAST", "FIXED", "HINT", "Diagnostic", "Error", "Options", "Pointer", "Translation", "Vote",
    "c_header", "explain", "facts", "recover_types", "translate", "typed_llvm",
]  # fmt: skip


class Vote(NamedTuple):
    """`pointer` should point at a `type`. Both, and the `site`, are spelled as `facts` spells them."""

    pointer: str
    type: str
    weight: int = FIXED
    site: str = "-"


class Options(TypedDict, total=False):
    """The command's flags, under their names. `hints` is text, and `link` has whole modules."""

    target: Literal["opencl", "vulkan", "webgpu"] | None
    entry: Sequence[str]
    hints: str
    link: Sequence[bytes | str]
    votes: Sequence[Vote]
    #: Rows of `flow`, `holds`, `suppressed` or `rejected`, each as the relation's name and then its cells.
    rows: Sequence[Sequence[str | int]]
    fast_math: bool
    stack_bytes: int
    report_traps: bool
    vulkan_version: str
    without: Sequence[str]
    buffers_by_address: bool
    assume_distinct_buffers: bool
    spirv_max_version: str
    #: Any others, as the command takes them.
    flags: Sequence[str]


@dataclass(frozen=True)
class Diagnostic:
    """An error, a warning or a note. `labels` has its places, as in the command's JSON."""

    severity: Literal["error", "warning", "note"]
    code: str
    message: str
    help: str
    labels: list[dict[str, Any]]
    rendered: str

    def __str__(self) -> str:
        return self.rendered


class Error(Exception):
    """The module is refused."""

    def __init__(self, diagnostics: list[Diagnostic]) -> None:
        super().__init__(diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.diagnostics))


@dataclass(frozen=True)
class Translation:
    spirv: bytes
    #: What a Vulkan host must bind and enable. An OpenCL module has none.
    reflection: dict[str, Any] | None
    warnings: list[Diagnostic]


@dataclass(frozen=True)
class Pointer:
    kind: Literal["field", "global", "result", "parameter", "value"]
    type: str
    support: Literal["unanimous", "tentative", "contested", "no-evidence"]
    owner: str | None = None
    name: str | None = None
    position: int | None = None


def translate(module: bytes | str, **options: Unpack[Options]) -> Translation:
    """Translates to SPIR-V. Without a `target`, that follows from the module's triple."""
    with _request(options) as request:
        spirv, reflection, warnings = request.translate(_bytes(module))
    return Translation(spirv, json.loads(reflection), _diagnostics(warnings))


def typed_llvm(module: bytes | str, **options: Unpack[Options]) -> str:
    """The same program with typed pointers, as text for LLVM 14."""
    with _request(options) as request:
        return request.typed_llvm(_bytes(module))


def c_header(module: bytes | str, **options: Unpack[Options]) -> str:
    """The recovered structs and prototypes, as C."""
    with _request(options) as request:
        return request.c_header(_bytes(module))


def recover_types(module: bytes | str, **options: Unpack[Options]) -> list[Pointer]:
    """The recovered type of every pointer."""
    with _request(options) as request:
        return [Pointer(**fields) for fields in json.loads(request.recover_types(_bytes(module)))]


def explain(module: bytes | str, owner: str, member: str | None = None, **options: Unpack[Options]) -> list[Diagnostic]:
    """Why a pointer has its type. It is named as `"@function", "%value"`, `"@global"` or `"%struct", "2"`."""
    with _request(options) as request:
        return _diagnostics(request.explain(_bytes(module), [owner] if member is None else [owner, member]))


def facts(module: bytes | str, *relations: str, **options: Unpack[Options]) -> dict[str, list[dict[str, Any]]]:
    """The rows of these relations or of all, by `program.relation`. A row has its cells by their columns' names."""
    with _request(options) as request:
        tables = request.facts(_bytes(module), list(relations))
    return {name: [_row(columns, line) for line in text.split("\n")[:-1]] for name, columns, text in tables}


def _row(columns: list[tuple[str, bool]], line: str) -> dict[str, Any]:
    cells = zip(columns, line.split("\t"), strict=True)
    return {name: int(cell) if is_numeric else cell for (name, is_numeric), cell in cells}


def _bytes(module: bytes | str) -> bytes:
    return module.encode() if isinstance(module, str) else bytes(memoryview(module))


def _diagnostics(texts: list[str]) -> list[Diagnostic]:
    return [Diagnostic(*map(json.loads(text).get, Diagnostic.__match_args__)) for text in texts]


@contextmanager
def _request(options: Options) -> Iterator[_native.Request]:
    flags = list(options.get("flags", ()))
    for name, value in options.items():
        flag = "--" + name.replace("_", "-")
        if name in ("flags", "hints", "link", "votes", "rows") or value is None or value is False:
            continue
        values = value if isinstance(value, list | tuple) else [value]
        flags += [flag if item is True else f"{flag}={item}" for item in values]
    rows = [*(("vote", *vote) for vote in options.get("votes", ())), *options.get("rows", ())]
    link = [_bytes(module) for module in options.get("link", ())]
    try:
        yield _native.Request(flags, options.get("hints", ""), link, [(str(row[0]), [*map(str, row[1:])]) for row in rows])
    except _native.Refused as refusal:
        raise Error(_diagnostics(refusal.args[0])) from None
