"""Runs a program under pdb, with the file `input` as its standard input."""

from __future__ import annotations

import os
import pdb
import sys
import traceback
from types import FrameType


class Debugger(pdb.Pdb):
    """Lets a driver run until it calls the solution's function."""

    awaited: str | None = None

    def stop_here(self, frame: FrameType) -> bool:
        if (frame.f_globals.get("__name__"), frame.f_code.co_name) == ("solution", self.awaited):
            self.awaited = None
        return self.awaited is None and super().stop_here(frame)


def main() -> None:
    source, *function = sys.argv[1:]
    keyboard = os.fdopen(os.dup(0))
    os.dup2(os.open("input", os.O_RDONLY), 0)
    sys.stdin = open(0, closefd=False)
    sys.argv = [source]
    sys.path[0] = os.path.dirname(source)
    with open(source, "rb") as file:
        code = compile(file.read(), source, "exec")
    debugger = Debugger(stdin=keyboard, stdout=sys.stdout)
    debugger.awaited = function[0] if function else None
    try:
        debugger.run(code, {"__name__": "__main__", "__file__": source})
    except Exception as error:
        traceback.print_exc()
        debugger.reset()
        debugger.interaction(None, error.__traceback__)


main()
