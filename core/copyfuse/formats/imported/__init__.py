"""Formats that are read but not written: web pages, OpenDocument and Rich Text."""
