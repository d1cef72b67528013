"""The Graph and Tree tabs: work out a drawing as plain data, then paint it."""
