"""`python -m gpusieve` becomes the command that was installed with the package."""

import os
import signal
import sys
from importlib import metadata
from pathlib import Path


def main() -> None:
    files = metadata.files("gpusieve") or []
    places = [Path(file.locate()) for file in files if file.name == "gpusieve"]
    # `pip install --target` moves the command here, and leaves its old place on record.
    beside = Path(__file__).parents[1] / "bin" / "gpusieve"
    command = beside if beside.is_file() or not places else places[0]
    # Python ignores these, and the command would inherit that.
    for number in signal.SIGPIPE, signal.SIGXFSZ:
        signal.signal(number, signal.SIG_DFL)
    try:
        os.execv(command, ["gpusieve", *sys.argv[1:]])
    except OSError as error:
        sys.exit(f"gpusieve: cannot run the installed command '{command}': {error.strerror}")


if __name__ == "__main__":
    main()
