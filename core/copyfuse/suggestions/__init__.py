"""The places in a story worth editing. Import from the modules: only `suggestion` is light."""
