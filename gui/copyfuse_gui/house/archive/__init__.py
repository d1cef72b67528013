"""Mining an archive, and reviewing the sentences that it leaves in doubt."""
