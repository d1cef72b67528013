"""The last look at an edit: the critic's verdict, warnings, and reasons for refusing."""
