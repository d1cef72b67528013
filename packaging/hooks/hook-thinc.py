"""In place of the usual hook, which adds Thinc's tests. See contents.py."""

from PyInstaller.utils.hooks import collect_data_files

datas = collect_data_files("thinc", includes=["backends/*.cu"])  # read on import
