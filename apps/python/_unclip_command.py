"""The command `unclip` becomes the program. This lies outside the package, so that it need not wait for NumPy."""

import os
import signal
import sys


def main() -> None:
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # which Python ignores, and the program would too
    program = os.path.join(os.path.dirname(__file__), "unclip", "unclip")
    os.execv(program, [program, *sys.argv[1:]])
