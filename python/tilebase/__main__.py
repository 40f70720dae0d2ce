"""The `tilebase` command, as the wheel installs it."""

import signal
import sys

from . import _native


def main() -> int:
    # Python would act on Ctrl-C only once the command had ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run_command(["tilebase", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
