"""The first code to run in the packaged program, before anything can import Qt."""

import os
import sys

# The bootloader points the loader at our libraries, and the loader has taken note by now. A browser
# or file manager that we start must not find them; a copy of ourselves must set them up afresh.
if sys.platform == "linux":
    os.environ.pop("LD_LIBRARY_PATH", None)
    if users_own := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = users_own
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"

if sys.argv[1:4] == ["-P", "-m", "copyfuse.formats.graphviz_child"]:
    from copyfuse.formats import graphviz_child

    graphviz_child.main()
    sys.exit()
