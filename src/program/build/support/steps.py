"""Runs a Python program and counts its lines and calls. The count ends standard error.

The program's name is in a file beside this one, with the extension `.txt`.
"""

import atexit
import builtins
import os
import sys
import threading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

steps = 0


def count(frame: object, event: str, argument: object) -> "Any":
    global steps
    steps += 1
    return count


def main() -> None:
    with open(os.path.splitext(__file__)[0] + ".txt", "rb") as file:
        script = os.path.join(os.path.dirname(__file__), os.fsdecode(file.read()))
    with open(script, "rb") as file:
        code = compile(file.read(), script, "exec", dont_inherit=True)
    # This keeps our own globals alive once the program has taken the name.
    sys.modules["caseforge_steps"] = sys.modules["__main__"]
    module = sys.modules["__main__"] = type(sys)("__main__")
    vars(module).update(__file__=script, __builtins__=builtins)
    atexit.register(lambda: os.write(2, b"\ncaseforge-steps %d\n" % steps))
    threading.settrace(count)
    sys.settrace(count)
    exec(code, vars(module))


main()
