"""The main script of both packaged programs, `copyfuse` and `copyfuse-gui`."""

import multiprocessing
import sys
from pathlib import Path

if __name__ == "__main__":
    multiprocessing.freeze_support()  # a process for --jobs or the window's models stops here
    if Path(sys.executable).stem == "copyfuse":
        from copyfuse.cli import main

        main()
    else:
        from copyfuse_gui import app

        sys.exit(app.main())
