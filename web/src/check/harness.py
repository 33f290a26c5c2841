"""Runs one script after another in the same interpreter, each as if it had a process to itself."""

import atexit
import builtins
import importlib
import io
import linecache
import os
import signal
import sys
import threading
import time
import traceback
import types
from collections.abc import Callable
from typing import Any, NoReturn

# What Python begins with, and room for the frames of this file.
RECURSION, OWN_FRAMES = 1000, 20
# An error with these words comes from sizes of 32 bits, or from the lack of a system.
OUR_LIMITS = (
    "C long",
    "C unsigned long",
    "ssize_t",
    "index-sized",
    "sys.maxsize",
    "mscripten",
    "not supported",
    "thread",
)
# Packages that some judge has.
PACKAGES = {"numpy", "scipy", "numba", "sympy", "pandas", "networkx", "sortedcontainers", "atcoder", "gmpy2"}
PACKAGES |= {"more_itertools", "bitarray", "pypyjit", "__pypy__"}
STREAMS = [("/streams/input", os.O_RDONLY)] + [
    (f"/streams/{name}", os.O_WRONLY | os.O_CREAT | os.O_TRUNC) for name in ("output", "errors")
]

plain_open, set_recursion_limit = io.open, sys.setrecursionlimit
opened: list[Any] = []
is_running = False
# Our `lru_cache` is in Python, so each call through it takes a second frame.
frames_per_call = 1


class Interrupted(BaseException):
    """The worker wants the run to end."""


class Exit(BaseException):
    """`os._exit`, with the exception that was being handled."""


def interrupt(_: int, frame: types.FrameType | None) -> None:
    if is_running and frame is not None and frame.f_code is not execute.__code__:
        raise Interrupted


def tracked_open(*arguments: Any, **options: Any) -> Any:
    """A file that is collected late would close a descriptor of the next run."""
    opened.append(plain_open(*arguments, **options))
    return opened[-1]


def limit_recursion(depth: int) -> None:
    if depth >= 2**31:
        raise OverflowError("signed integer is greater than maximum")
    set_recursion_limit(min(depth * frames_per_call + OWN_FRAMES, 2**31 - 1))


def exit_at_once(code: int) -> NoReturn:
    # What is still in a buffer is lost.
    for descriptor in (1, 2):
        os.dup2(tracked_open(os.devnull, "w").fileno(), descriptor)
    raise Exit(code, sys.exception())


def run_thread(thread: threading.Thread) -> None:
    """Programs start a thread only for its larger stack."""
    try:
        thread.run()
    except SystemExit:
        pass


def prepare(sleep: Callable[[float], None]) -> None:
    """Makes up for what this Python lacks."""
    # Through C's `lru_cache`, a recursion uses the browser's own small stack.
    sys.modules["_functools"] = None  # type: ignore[assignment]
    importlib.reload(importlib.import_module("functools"))
    resource = sys.modules["resource"] = types.ModuleType("resource")
    limits = {"RLIMIT_STACK": 3, "RLIMIT_AS": 9, "RLIM_INFINITY": -1}
    vars(resource).update(limits, setrlimit=lambda *_: None, getrlimit=lambda _: (-1, -1))
    replacements: list[tuple[object, str, object]] = [
        (sys, "maxsize", 2**63 - 1),
        (sys, "setrecursionlimit", limit_recursion),
        (threading, "stack_size", lambda *_: 0),
        (threading.Thread, "start", run_thread),
        (threading.Thread, "join", lambda *_, **__: None),
        (os, "_exit", exit_at_once),
        (time, "sleep", sleep),
        (io, "open", tracked_open),
        (builtins, "open", tracked_open),
    ]
    for owner, name, value in replacements:
        setattr(owner, name, value)
    for name, (path, _) in zip(("stdin", "stdout", "stderr"), STREAMS, strict=True):
        os.unlink(f"/dev/{name}")
        os.symlink(path, f"/dev/{name}")
    atexit._clear()
    signal.signal(signal.SIGINT, interrupt)


def execute(path: str, module: types.ModuleType) -> BaseException | None:
    global is_running, frames_per_call
    try:
        with plain_open(path, encoding="utf-8") as file:
            text = file.read()
        code = compile(text, path, "exec", dont_inherit=True)
        frames_per_call = 2 if "cache" in text else 1
        limit_recursion(RECURSION)
        is_running = True
        try:
            exec(code, vars(module))  # noqa: S102
        finally:
            atexit._run_exitfuncs()
    except BaseException as error:  # noqa: BLE001
        is_running = False
        return error
    is_running = False
    return None


def limit_behind(error: BaseException | None) -> Any:
    """How the run ends, if this error would not have been raised on a judge."""
    words = f"{type(error).__name__}: {error}"
    if isinstance(error, MemoryError):
        return "memory"
    if isinstance(error, RecursionError):
        return "recursion" if "tack overflow" in words else None
    if isinstance(error, ModuleNotFoundError):
        package = (error.name or "").split(".")[0]
        return {"lack": words} if package in PACKAGES | sys.stdlib_module_names else None
    may_be_ours = isinstance(error, (OSError, OverflowError, ValueError, RuntimeError))
    return {"lack": words} if may_be_ours and any(limit in words for limit in OUR_LIMITS) else None


def ending(error: BaseException | None, errors: Any) -> Any:
    if error is None or isinstance(error, Interrupted):
        return {"exit": 0}
    if isinstance(error, Exit):
        return limit_behind(error.args[1]) or {"exit": error.args[0] & 0xFF}
    if not isinstance(error, SystemExit):
        # The first frame is ours.
        frames = error.__traceback__ and error.__traceback__.tb_next
        errors.writelines(traceback.format_exception(type(error), error, frames, limit=-40))
        return limit_behind(error) or {"exit": 1}
    if error.code is None or isinstance(error.code, int):
        return {"exit": (error.code or 0) & 0xFF}
    errors.write(f"{error.code}\n")
    return {"exit": 1}


def open_streams() -> None:
    for number, (path, flags) in enumerate(STREAMS):
        descriptor = os.open(path, flags)
        if descriptor != number:
            os.dup2(descriptor, number)
            os.close(descriptor)
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        stream = tracked_open(number, "w" if number else "r", encoding="utf-8", closefd=False)
        setattr(sys, name, stream)
        setattr(sys, f"__{name}__", stream)


def close_files() -> None:
    """The standard streams are written out first, since a program's own files may close their descriptors."""
    files = [sys.stdout, *opened]
    opened.clear()
    for action in ("flush", "close"):
        for file in files:
            try:
                getattr(file, action)()
            except Exception:  # noqa: BLE001, S110
                pass


def run(*words: str) -> Any:
    """Gives an `End` of `machine.ts`."""
    module, own, names = types.ModuleType("__main__"), sys.modules["__main__"], vars(builtins).copy()
    module.__file__, sys.argv, path = words[0], list(words), sys.path.copy()
    sys.modules["__main__"] = module
    open_streams()
    error = execute(words[0], module)
    set_recursion_limit(RECURSION + OWN_FRAMES)
    vars(builtins).update(names)
    sys.modules["__main__"], sys.path[:] = own, path
    close_files()
    with plain_open(STREAMS[2][0], "a", encoding="utf-8", errors="replace") as errors:
        end = ending(error, errors)
    vars(module).clear()
    linecache.clearcache()
    # It remembers that its input is open.
    sys.modules.pop("fileinput", None)
    return end
