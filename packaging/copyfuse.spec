# PyInstaller's recipe: one folder that holds both programs. build_app.py runs it.

import plistlib
import sys

sys.path.insert(0, SPECPATH)

import contents
import licences
import linux_libraries
from project import BUILD, PACKAGES, PACKAGING, VERSION, icon_picture

sys.path[:0] = [str(package.parent) for package in PACKAGES]

models = contents.models()
found = Analysis(
    [str(PACKAGING / "start.py")],
    pathex=[str(package.parent) for package in PACKAGES],
    hiddenimports=contents.hidden_imports(),
    datas=contents.data(),
    excludes=contents.EXCLUDED,
    hookspath=[str(PACKAGING / "hooks")],
    runtime_hooks=[str(PACKAGING / "runtime_hook.py")],
)
modules = found.pure
files = contents.used(found.binaries + found.datas) + models
if sys.platform == "linux":
    data = [entry for entry in files if entry[2] == "DATA"]
    files = data + linux_libraries.chosen([entry for entry in files if entry[2] != "DATA"])
files += licences.gather(modules + files, BUILD)

archive = PYZ(modules)
icon = None if sys.platform == "linux" else str(icon_picture(512))
shared = {"icon": icon, "exclude_binaries": True}
# These hooks import their library at start-up, and Graphviz's X libraries crash Qt's. On Linux Qt
# needs no hook, and the variables that it sets would break other Qt programs that we start.
plain = [hook for hook in found.scripts if hook[0] not in {"pyi_rth_pygraphviz", "pyi_rth_pyside6"}]
with_qt = [hook for hook in found.scripts if hook[0] != "pyi_rth_pygraphviz"]
for_window = plain if sys.platform == "linux" else with_qt
window = EXE(archive, for_window, name="copyfuse-gui", console=False, **shared)
command = EXE(archive, plain, name="copyfuse", **shared)
folder = COLLECT(window, command, files, name="Copyfuse")

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Copyfuse.app",
        icon=icon,
        version=VERSION,
        bundle_identifier="org.copyfuse.Copyfuse",
        info_plist=plistlib.loads((PACKAGING / "macos/Info.plist").read_bytes()),
    )
