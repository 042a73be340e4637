"""Refuses an answer file that is not the one that was exported with its input.

An input that was added since is not known here, so any answer to it passes.
"""

import sys
from hashlib import sha256
from pathlib import Path


def main() -> int:
    lines = Path(__file__).with_name("digests.txt").read_text().splitlines()
    pairs = [line.split() for line in lines]
    own = sha256(Path(sys.argv[1]).read_bytes()).hexdigest()
    exported = [answer for known, answer in pairs if known == own]
    if not exported or sha256(sys.stdin.buffer.read()).hexdigest() in exported:
        return 42
    print("this answer was changed; if that is meant, edit digests.txt", file=sys.stderr)
    return 43


sys.exit(main())
