"""Checks a source's syntax without running it, and prints three lines.

They are `idle` or `runs`; the lines on which a result is dropped; and the interpreter's own path,
so that launchers are paid for only once. It runs on the user's Python, which may be as old as 3.6.
"""

import ast
import os
import sys
import traceback
from collections.abc import Iterable, Iterator

# Any way to read, to print, or to run code that cannot be seen here.
STREAMS = {"input", "print", "pprint", "open", "stdin", "stdout", "fileinput", "read", "write"}
STREAMS |= {"read_text", "write_text", "__stdin__", "__stdout__", "system", "run", "exit"}
STREAMS |= {"exec", "eval", "getattr", "globals", "locals", "vars", "__import__"}
# The decorators that are known not to call their function.
WRAPPERS = {"functools", "cache", "lru_cache", "maxsize", "staticmethod", "classmethod"}
WRAPPERS |= {"property", "dataclass", "dataclasses"}
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
DEFINITIONS = (*FUNCTIONS, ast.ClassDef)


def names(nodes: "Iterable[ast.AST]") -> "set[str]":
    found = set()
    for node in nodes:
        if isinstance(node, ast.Name):
            found.add(node.id)
        elif isinstance(node, ast.Attribute):
            found.add(node.attr)
        elif isinstance(node, ast.alias):
            found.add(node.name)
    return found


def outside_functions(tree: ast.AST) -> "Iterator[ast.AST]":
    """What runs when the file is loaded."""
    waiting = [tree]
    while waiting:
        node = waiting.pop()
        yield node
        if isinstance(node, FUNCTIONS):
            waiting += [node.args, *node.decorator_list]
        elif not isinstance(node, (ast.Import, ast.ImportFrom)):
            waiting += ast.iter_child_nodes(node)


def is_idle(tree: ast.Module, folder: str) -> bool:
    """Whether it only defines things: it never reads or prints, or never calls what does."""
    nodes = list(ast.walk(tree))
    modules = {node.name for node in nodes if isinstance(node, ast.alias)}
    modules |= {node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)}
    paths = [os.path.join(folder, module.split(".")[0]) for module in modules]
    if any(os.path.exists(path) or os.path.exists(path + ".py") for path in paths):
        return False
    definitions = [node for node in nodes if isinstance(node, DEFINITIONS)]
    loaded = list(outside_functions(tree))
    if not names(nodes) & STREAMS:
        acts = any(isinstance(node, (ast.Call, ast.While, ast.Raise)) for node in loaded)
        return bool(definitions) or not acts
    decorators = [part for node in definitions for part in node.decorator_list]
    if any(names(ast.walk(decorator)) - WRAPPERS for decorator in decorators):
        return False
    aliases = {node.asname or "" for node in nodes if isinstance(node, ast.alias)}
    return not names(loaded) & (STREAMS | aliases | {node.name for node in definitions})


def drops_result(node: ast.Expr) -> bool:
    calls = any(isinstance(part, ast.Call) for part in ast.walk(node))
    return isinstance(node.value, ast.Compare) or isinstance(node.value, ast.BinOp) and not calls


def main(path: str) -> None:
    with open(path, "rb") as file:
        text = file.read()
    try:
        compile(text, path, "exec")
        tree = ast.parse(text)
    except (SyntaxError, ValueError) as error:
        sys.exit("".join(traceback.format_exception_only(type(error), error)))
    statements = [node for node in ast.walk(tree) if isinstance(node, ast.Expr)]
    dropped = " ".join(str(node.lineno) for node in statements if drops_result(node))
    state = "idle" if is_idle(tree, os.path.dirname(os.path.abspath(path))) else "runs"
    sys.stdout.buffer.write(f"{state}\n{dropped}\n".encode() + os.fsencode(sys.executable))


main(sys.argv[1])
