"""Calls a Python function. The protocol is described in program/calling/function.rs."""

from __future__ import annotations

import json
import os
import sys
import time
from collections.abc import Callable
from typing import Any

HOME = os.path.dirname(os.path.abspath(__file__))


class ListNode:
    def __init__(self, val: int = 0, next: ListNode | None = None) -> None:
        self.val, self.next = val, next


class TreeNode:
    def __init__(
        self, val: int = 0, left: TreeNode | None = None, right: TreeNode | None = None
    ) -> None:
        self.val, self.left, self.right = val, left, right


def built(value: Any, shape: str, names: dict[str, Any]) -> Any:
    """`shape` has a `*` for each level of lists around the nodes."""
    if shape.endswith("*"):
        return [built(item, shape[:-1], names) for item in value]
    if shape == "linked":
        head = None
        for item in reversed(value):
            node = names.get("ListNode", ListNode)(item)
            node.next, head = head, node
        return head
    if shape == "tree":
        nodes = [None if item is None else names.get("TreeNode", TreeNode)(item) for item in value]
        children = iter(nodes[1:])
        for node in nodes:
            if node is not None:
                node.left, node.right = next(children, None), next(children, None)
        return nodes[0] if nodes else None
    return value


def plain(value: Any) -> Any:
    """What JSON has in the place of a value that it lacks."""
    if hasattr(value, "left"):
        nodes = [value]
        for node in nodes:
            if node is not None:
                nodes += (node.left, node.right)
        while nodes[-1] is None:
            nodes.pop()
        return [None if node is None else node.val for node in nodes]
    if hasattr(value, "val"):
        values: list[Any] = []
        mark = None
        while value is not None:
            if value is mark:
                sys.exit("the linked list of the result has a cycle")
            mark = mark if len(values) & (len(values) + 1) else value
            values.append(value.val)
            value = value.next
        return values
    return value.tolist() if hasattr(value, "tolist") else list(value)


def main() -> None:
    own = -time.process_time()
    with open(os.path.join(HOME, "caseforge_call.json"), "rb") as file:
        call = json.load(file)
    results = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    path = os.path.join(HOME, call["file"])
    module = sys.modules["solution"] = type(sys)("solution")
    names = vars(module)
    if call["is_leetcodes"]:
        names.update(vars(__import__("caseforge_imports")), ListNode=ListNode, TreeNode=TreeNode)
        sys.setrecursionlimit(550_000)
    names.update(__name__="solution", __file__=path)
    with open(path, "rb") as file:
        source = file.read()
    own += time.process_time()
    exec(compile(source, path, "exec", dont_inherit=True), names)

    own -= time.process_time()
    values = zip(map(json.loads, sys.stdin.buffer), call["shapes"])  # noqa: B905
    arguments = [built(value, shape, names) for value, shape in values]
    own += time.process_time()
    owner = names["Solution"]() if call["is_method"] else module
    function: Callable[..., Any] = getattr(owner, call["name"])
    result = function(*arguments)

    own -= time.process_time()
    # LeetCode ignores what such a function returns. A brute force may return the result.
    if call["works_in_place"] and (result is None or call["is_leetcodes"]):
        result = next((it for it in arguments if not isinstance(it, (int, float, str))), None)
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)
    results.write(json.dumps(result, separators=(",", ":"), default=plain).encode() + b"\n")
    results.close()
    sys.stderr.flush()
    # A terminal is a debugger's, where nothing reads this.
    if not os.isatty(2):
        os.write(2, b"caseforge-driver %d\n" % ((own + time.process_time()) * 1e6))


main()
