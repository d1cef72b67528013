"""In place of the usual hook, which adds spaCy's tests and 80 languages. See contents.py."""

from PyInstaller.utils.hooks import collect_data_files

datas = collect_data_files("spacy", includes=["*.cfg", "cli/templates/*"])
