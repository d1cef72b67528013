"""What stands in for the graph until there is an edit to show."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame

from copyfuse_gui.actions import Actions, keys_of
from copyfuse_gui.panels import widgets
from copyfuse_gui.theme import copy_font

EXAMPLE = """\
The iron footbridge was built in 1911. It will close for urgent repairs on Monday.

Marta Okafor runs a bakery at the north end of the bridge. She expects to lose half her \
morning trade. The council has promised a free ferry. However, it has not found a boat.

Engineers found cracks in two steel beams last spring. The repairs will cost about \
£480,000. They are expected to take nine months.
"""


class Welcome(QFrame):
    def __init__(self, actions: Actions, add_reports: QAction) -> None:
        super().__init__()
        self.setProperty("look", "page")
        title = widgets.label("Join sentences without inventing a word.", wrap=True)
        title.setFont(copy_font(2.0))
        steps = (
            "Type or paste a story, or drop a Word, Markdown or text file here.",
            f"Select two or more sentences and press {keys_of(actions.fuse)}.",
            "Click the arcs between them to steer the result, then accept it.",
        )
        lines = [widgets.label(f"{n}.  {step}", wrap=True) for n, step in enumerate(steps, 1)]
        self.example = widgets.button("Try an example", actions.example.trigger, "primary")
        buttons = widgets.row(
            self.example,
            widgets.button("Open…", actions.open.trigger),
            widgets.button("Combine reports…", add_reports.trigger),
            None,
        )
        buttons.setContentsMargins(0, 10, 0, 10)
        promise = widgets.label("Your copy never leaves this computer.", "muted")
        card = widgets.frame(widgets.column(title, *lines, buttons, promise, spacing=11))
        card.setMaximumWidth(540)
        middle = widgets.row(None, card, None)
        middle.setStretchFactor(card, 100)
        middle.setAlignment(card, Qt.AlignmentFlag.AlignVCenter)
        self.setLayout(widgets.column(None, middle, None, margins=(24, 24)))
