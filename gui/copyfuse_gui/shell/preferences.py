"""The Preferences dialog. Each choice takes effect as it is made, and holds for every story."""

from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QAction, QFontDatabase
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QSpinBox,
    QWidget,
)

from copyfuse_gui.story.analysis import Analysis
from copyfuse_gui.story.printing import PAPERS, paper_name
from copyfuse_gui.tasks.loader import Loader
from copyfuse_gui.widgets import controls
from copyfuse_gui.widgets.actions import Actions, name_of
from copyfuse_gui.widgets.appearance import TEXT_SIZES, Appearance
from copyfuse_gui.widgets.author import known_name, set_name

_SAMPLE = "The ferry left at noon, “full to the rails”."
_RULE = Qt.ItemDataRole.UserRole


class Preferences(QDialog):
    def __init__(
        self,
        parent: QWidget,
        appearance: Appearance,
        analysis: Analysis,
        loader: Loader,
        actions: Actions,
        keep_facts: QAction,
        settings: QSettings,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Preferences")
        self._appearance, self._analysis = appearance, analysis
        self.author = QLineEdit(known_name(settings), placeholderText="Signs comments and changes")
        self.author.textChanged.connect(lambda name: set_name(settings, name))
        self.theme = _choice(
            list(map(name_of, actions.themes.values())),
            name_of(actions.themes[appearance.theme_name]),
        )
        self.theme.currentIndexChanged.connect(
            lambda at: list(actions.themes.values())[at].trigger()
        )
        families = [
            name
            for name in QFontDatabase.families(QFontDatabase.WritingSystem.Latin)
            if not QFontDatabase.isPrivateFamily(name)
        ]
        self.family = _choice(["Standard", *families], str(settings.value("text_font", "")))
        self.family.currentIndexChanged.connect(
            lambda at: appearance.set_family(families[at - 1] if at else "")
        )
        self.points = QSpinBox(minimum=TEXT_SIZES[0], maximum=TEXT_SIZES[-1], suffix=" pt")
        self.points.setValue(appearance.size)
        self.points.valueChanged.connect(appearance.set_size)
        self._sample = controls.ElidedLabel("field")
        self._sample.setMargin(8)
        self._sample.setFixedHeight(5 * self.fontMetrics().height())
        self.paper = _choice(list(PAPERS), paper_name(settings))
        self.paper.currentTextChanged.connect(lambda name: settings.setValue("paper", name))
        self.keep = QCheckBox("&Keep the facts that the desk reports")
        self.keep.setChecked(keep_facts.isChecked())
        self.keep.toggled.connect(keep_facts.setChecked)
        self.checks = QListWidget()
        self.checks.setEnabled(False)
        self.checks.setSpacing(2)
        self.checks.setProperty("look", "field")
        self.checks.itemChanged.connect(self._switch_check)

        form = QFormLayout(verticalSpacing=9, horizontalSpacing=12)
        form.addRow("Your &name:", self.author)
        form.addRow("&Theme:", self.theme)
        form.addRow("Story &font:", self.family)
        form.addRow("Text &size:", self.points)
        form.addRow("", self._sample)
        form.addRow("&Paper:", self.paper)
        form.addRow("C&hecks:", self.checks)
        form.addRow("", self.keep)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        self.setLayout(controls.column(form, buttons, margins=(18, 16), spacing=14))
        self.resize(520, 560)
        self.finished.connect(self.deleteLater)
        appearance.font_changed.connect(self._show_sample)
        self._show_sample()
        if loader.has_imported:
            self._list_checks()
        else:
            self.checks.addItem("Loading…")
            loader.imported.connect(self._list_checks, Qt.ConnectionType.SingleShotConnection)

    def _show_sample(self) -> None:
        self._sample.setFont(self._appearance.story_font)
        self._sample.say(_SAMPLE)

    def _list_checks(self) -> None:
        from copyfuse.session.reviewer import TITLES

        self.checks.clear()
        self.checks.setEnabled(True)
        for rule, title in TITLES.items():
            item = QListWidgetItem(title)
            item.setData(_RULE, rule)
            is_off = rule in self._analysis.rules_off
            item.setCheckState(Qt.CheckState.Unchecked if is_off else Qt.CheckState.Checked)
            self.checks.addItem(item)

    def _switch_check(self, item: QListWidgetItem) -> None:
        self._analysis.set_rule(item.data(_RULE), item.checkState() is Qt.CheckState.Checked)


def _choice(names: list[str], chosen: str) -> QComboBox:
    box = QComboBox(
        sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
    )
    box.addItems(names)
    box.setCurrentText(chosen)
    return box
