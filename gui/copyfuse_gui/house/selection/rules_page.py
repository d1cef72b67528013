"""The rules as plain sentences, each with its switch."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QFrame, QHeaderView, QTreeWidget, QTreeWidgetItem

from copyfuse.text.messages import counted
from copyfuse_gui.house import forms
from copyfuse_gui.house.selection.rulebook import Rulebook
from copyfuse_gui.house.skipped import Skipped
from copyfuse_gui.widgets import controls
from copyfuse_gui.widgets.banner import Banner

if TYPE_CHECKING:
    from copyfuse.selection.rules import RuleSet

_INDEX = Qt.ItemDataRole.UserRole
_NO_RULES = (
    "Most of a box score or a set of results never reaches print. From past records and the "
    "stories published from them, Copyfuse learns which facts your desk reports. With a record "
    "attached to a story, it then lists those that the story lacks, and keeps the rest when it "
    "fuses and shortens.\n\nThere are no rules yet. Learn some, or open a file of them."
)


class RulesPage(QFrame):
    def __init__(self, rulebook: Rulebook, **commands: Callable[[], object]) -> None:
        super().__init__()
        self._rulebook = rulebook
        self._listed: object = None
        self.sets = forms.menu("Rules in use", {})
        self.sets.setSizeAdjustPolicy(self.sets.SizeAdjustPolicy.AdjustToContents)
        self.sets.activated.connect(lambda: rulebook.use(self.sets.currentText()))
        self.about = controls.label(look="muted", wrap=True)
        self.problem: Banner = Banner("problem", dismiss=lambda: self.problem.say(""))
        self.search = forms.field("Search the rules", "Search the rules")
        self.search.setClearButtonEnabled(True)
        self.search.textChanged.connect(self._filter)
        self.tree = _tree()
        self.tree.itemChanged.connect(self._switch)
        self.skipped = Skipped()
        self.skipped.setMaximumHeight(110)
        self.skipped.hide()
        self._in_use = controls.frame(
            controls.row(controls.label_for(self.sets, "In use"), self.sets)
        )
        self._list = controls.frame(controls.column(self.search, self.tree, spacing=8))
        self._gap = controls.frame(controls.column(None))
        self._learn = forms.button("&Learn from records…", commands["learn"], "primary")
        self._save = forms.button("&Save as…", commands["save"])
        self._remove = forms.button("&Remove", commands["remove"])
        name = forms.title("What the desk reports")
        head = controls.row(name, self._in_use)
        head.setStretchFactor(name, 1)
        forms.lay_out(
            self,
            [head, self.about, self.problem, self._list, self.skipped, self._gap],
            forms.button("&Open…", commands["open"]),
            self._save,
            self._remove,
            None,
            forms.button("Close", commands["close"]),
            self._learn,
        )
        forms.on_return(self, self._enter_list)
        forms.on_keys(self, ["Ctrl+F"], lambda: self.search.setFocus())
        forms.on_keys(self.search, ["Down"], self._enter_list)
        rulebook.changed.connect(self._refresh)
        rulebook.failed.connect(self.problem.say)
        self._refresh()

    @property
    def items(self) -> list[QTreeWidgetItem]:
        """One for each rule, as listed."""
        return [item for group in self._groups for item in _children(group)]

    def list_skipped(self, lines: Sequence[str]) -> None:
        self.skipped.list_lines(lines)
        self.skipped.setVisible(bool(lines))

    @property
    def _groups(self) -> list[QTreeWidgetItem]:
        return _children(self.tree.invisibleRootItem())

    def _refresh(self) -> None:
        book, rules = self._rulebook, self._rulebook.rules
        self._in_use.setVisible(bool(book.names))
        self._list.setVisible(rules is not None)
        self._gap.setVisible(rules is None)
        self._save.setEnabled(rules is not None)
        self._remove.setEnabled(bool(book.name))
        self.problem.say(book.problem)
        self.about.setText(_about(rules) if rules else _NO_RULES * (book.is_read and not book.name))
        # A switch keeps the vocabulary, and the list shows it already.
        listed = rules.vocabulary if rules else None
        if listed is self._listed and rules:
            return
        self._listed = listed
        self.sets.clear()
        self.sets.addItems(book.names)
        self.sets.setCurrentIndex(book.names.index(book.name) if book.name in book.names else -1)
        self.list_skipped(())
        self.setFocusProxy(self.search if rules else self._learn)
        if rules:
            self._fill(rules)
        if self.isVisible() and not self.sets.hasFocus():
            self.setFocus()

    def _fill(self, rules: "RuleSet") -> None:
        from copyfuse.selection.rules import USUALLY

        bold = self.tree.font()
        bold.setBold(True)
        with QSignalBlocker(self.tree):
            self.tree.clear()
            usual, rare = (QTreeWidgetItem(self.tree) for _ in range(2))
            usual.setText(0, "Usually reported: listed when lacking, and kept when editing")
            rare.setText(0, "Sometimes reported: only listed")
            for index, rule in enumerate(rules.rules):
                often = f"{rule.reported:,} of {rule.seen:,}"
                texts = [rules.sentence(rule), often, f"{rule.share:.0%}"]
                item = QTreeWidgetItem(usual if rule.share >= USUALLY else rare, texts)
                item.setData(0, _INDEX, index)
                item.setToolTip(0, controls.tip(texts[0]))
                item.setToolTip(1, f"The desk reported {often} past facts that fit this rule.")
                item.setCheckState(0, Qt.CheckState.Checked if rule.on else Qt.CheckState.Unchecked)
                for column in (1, 2):
                    item.setTextAlignment(
                        column, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
                    )
            for group in (usual, rare):
                group.setFont(0, bold)
                group.setFlags(Qt.ItemFlag.ItemIsEnabled)
                group.setFirstColumnSpanned(True)
            self.tree.expandAll()
        self._filter()

    def _filter(self) -> None:
        wanted = self.search.text().casefold().replace("’", "'").split()
        for item in self.items:
            item.setHidden(not all(word in item.text(0).casefold() for word in wanted))
        for group in self._groups:
            group.setHidden(all(item.isHidden() for item in _children(group)))

    def _enter_list(self) -> None:
        shown = [item for item in self.items if not item.isHidden()]
        if shown and not self.tree.hasFocus():
            self.tree.setCurrentItem(shown[0], 0)
            self.tree.setFocus()

    def _switch(self, item: QTreeWidgetItem) -> None:
        self._rulebook.switch(item.data(0, _INDEX), item.checkState(0) is Qt.CheckState.Checked)


def _tree() -> QTreeWidget:
    tree = QTreeWidget(columnCount=3)
    tree.setHeaderHidden(True)
    tree.setRootIsDecorated(False)
    tree.setIndentation(8)
    tree.setAccessibleName("Rules")
    tree.setProperty("look", "page")
    tree.setProperty("rows", "roomy")
    tree.setItemsExpandable(False)
    tree.setAllColumnsShowFocus(True)
    tree.header().setStretchLastSection(False)
    tree.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
    tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
    return tree


def _children(item: QTreeWidgetItem) -> list[QTreeWidgetItem]:
    return [child for row in range(item.childCount()) if (child := item.child(row))]


def _about(rules: "RuleSet") -> str:
    off = sum(not rule.on for rule in rules.rules)
    text = f"{counted(len(rules.rules), 'rule')} from {rules.stories:,} stories"
    text += f", {off:,} switched off." if off else "."
    for score in (score for score in rules.scores if score.name == rules.level):
        text += (
            f" On stories held aside, all of them together chose {score.selected:.0%} of the facts "
            f"and caught {score.recall:.0%} of those that the desk reported."
        )
    return text
