"""The home of sqlite-utils: sessions on disk."""
