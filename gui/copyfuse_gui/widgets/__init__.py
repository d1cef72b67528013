"""Commands, colours, dialogs and small parts that the panes share."""
