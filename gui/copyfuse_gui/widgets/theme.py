"""Light and dark colours, and the type. The hues are Okabe and Ito's colour-blind-safe set."""

from dataclasses import asdict, dataclass
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

THEMES = ("system", "light", "dark")


@dataclass(frozen=True)
class Colours:
    window: str
    paper: str
    rule: str
    ink: str
    muted: str
    faint: str
    join: str  # also the accent
    on_accent: str
    merge: str
    graft: str
    cut: str
    join_wash: str
    merge_wash: str
    graft_wash: str
    cut_wash: str
    note_wash: str
    note_glow: str  # the words of the comment in hand
    note: str
    match: str  # of a search
    glow: str
    sources: tuple[tuple[str, str], ...]  # an ink and a wash for each sentence of an edit

    def of_source(self, source: int) -> tuple[str, str]:
        return self.sources[source % len(self.sources)]


LIGHT = Colours(
    window="#f4f3f0",
    paper="#ffffff",
    rule="#d9d7d1",
    ink="#1e2126",
    muted="#5f646c",
    faint="#a4a8ae",
    join="#0067a3",
    on_accent="#ffffff",
    merge="#007a5a",
    graft="#a03c78",
    cut="#b84a00",
    join_wash="#e1eff9",
    merge_wash="#e0f3ec",
    graft_wash="#f9e8f2",
    cut_wash="#fce9dc",
    note_wash="#fdf3d3",
    note_glow="#fbe39b",
    note="#a87b00",
    match="#b9ddf6",
    glow="#ffe27a",
    sources=(
        ("#3d5fa8", "#e8eefb"),
        ("#8f6200", "#fbf0d9"),
        ("#2f7468", "#e1f2ee"),
        ("#84509c", "#f2e9f7"),
    ),
)
DARK = Colours(
    window="#24272c",
    paper="#191b1f",
    rule="#3c4048",
    ink="#e8e7e3",
    muted="#a3a8b0",
    faint="#666c76",
    join="#62b8ea",
    on_accent="#0d1b24",
    merge="#45cba2",
    graft="#e79fca",
    cut="#f59a58",
    join_wash="#1c3547",
    merge_wash="#17382f",
    graft_wash="#42253a",
    cut_wash="#442a19",
    note_wash="#3d3518",
    note_glow="#5d4e17",
    note="#d9b44a",
    match="#28587a",
    glow="#6e5a10",
    sources=(
        ("#9ab4f0", "#252f47"),
        ("#e2b85c", "#3a311c"),
        ("#7fcfc0", "#1d3633"),
        ("#cfa3e6", "#362842"),
    ),
)

_STYLE = Template("""
QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0; }
QSplitter::handle { background: $rule; }
QStatusBar { border-top: 1px solid $rule; color: $muted; }
QStatusBar::item { border: none; }
QMenuBar { background: $window; border: none; }
QMenu { background: $paper; border: 1px solid $rule; padding: 4px; }
QMenu::item { padding: 4px 18px 4px 10px; border-radius: 4px; }
QMenu::item:selected { background: $join_wash; color: $ink; }
QMenu::item:disabled { color: $faint; background: transparent; }
QMenu::indicator { left: 4px; }
QMenu::separator { height: 1px; background: $rule; margin: 4px 6px; }
QToolTip { background: $paper; color: $ink; border: 1px solid $rule; padding: 4px; }
[look="muted"] { color: $muted; }
[look="heading"] { font-weight: 600; }
[look="accent"] { color: $join; font-weight: 600; }
[look="alarm"] { color: $cut; font-weight: 600; }
[look="page"] { background: $paper; border: none; }
[look="header"] { background: $window; border: none; border-bottom: 1px solid $rule; }
[look="footer"] { background: $window; border: none; border-top: 1px solid $rule; }
[look="rule"] { background: $rule; margin: 0 4px; }
[look="tile"] { background: $window; border-radius: 7px; }
[look="tag"] { background: $merge_wash; color: $merge; border-radius: 4px; padding: 1px 6px; }
[look="card"] { border: 2px solid $window; border-radius: 7px; }
[look="card"][chosen="true"] { background: $join_wash; border-color: $join_wash; }
[look="card"][current="true"] { border-color: $join; }
[look="info"] { background: $join_wash; border-radius: 5px; }
[look="note"] { background: $note_wash; border-radius: 5px; }
[look="comment"] { background: $note_wash; border: 1px solid $note_wash; border-radius: 7px; }
[look="comment"]:hover { border-color: $note; }
[look="comment in hand"] { background: $note_wash; border: 1px solid $note; border-radius: 7px; }
[look="resolved"] { background: $window; border: 1px solid $window; border-radius: 7px; }
[look="problem"] { background: $cut_wash; border-radius: 5px; }
[look="field"] { background: $paper; border: 1px solid $rule; border-radius: 5px; }
[look="preview"] { background: $paper; border: 1px dashed $join; border-radius: 5px; }
[look="in hand"] { background: $join; color: $on_accent; border-radius: 5px; padding: 4px 8px; }
[look="field"]:focus { border-color: $join; }
QListView[look="page"], QScrollArea[look="page"], QGraphicsView { border: 1px solid transparent; }
QListView[look="page"]:focus, QScrollArea[look="page"]:focus, QGraphicsView:focus {
    border-color: $join;
}
[look="page"] QSpinBox { background: $window; }
QComboBox:focus { background: $join_wash; }
QListView[look="page"]::item { padding: 5px 8px; }
QTreeWidget[look="page"][rows="roomy"]::item { padding: 4px 6px; }
QTreeWidget[look="page"][rows="roomy"]::item:selected,
QListView[look="page"]::item:selected { background: $join_wash; color: $ink; }
QPushButton { background: $paper; border: 1px solid $rule; border-radius: 5px; padding: 4px 12px; }
QPushButton { outline: none; }
QPushButton:hover, QPushButton:focus, QPushButton:default { border-color: $join; }
QPushButton:focus, QPushButton:pressed, QPushButton:checked { background: $join_wash; }
QPushButton[look="primary"] { background: $join; border-color: $join; color: $on_accent; }
QPushButton[look="primary"]:hover, QPushButton[look="primary"]:focus { border-color: $ink; }
QPushButton[look="quiet"] {
    background: transparent; border-color: transparent; color: $join; padding: 2px 7px;
}
QPushButton[look="quiet"]:hover, QPushButton[look="quiet"]:focus { border-color: $join; }
QPushButton[look="quiet"]:focus { background: $join_wash; }
QPushButton[look="quiet"]:checked { background: $join_wash; }
QPushButton[look="over"] {
    background: $cut_wash; border-color: $cut_wash; color: $cut; font-weight: 600; padding: 2px 7px;
}
QPushButton[look="over"]:hover, QPushButton[look="over"]:focus { border-color: $cut; }
QPushButton[look="tool"] { background: transparent; border-color: transparent; padding: 4px 8px; }
QPushButton[look="tool"]:hover { background: $paper; border-color: $rule; }
QPushButton[look="tool"]:checked, QPushButton[look="tool"]:pressed { background: $join_wash; }
QPushButton[look="tool"]:focus { border-color: $join; }
QPushButton[look="tool"]:disabled { border-color: transparent; }
QPushButton[look="icon"] { background: transparent; border-color: transparent; padding: 3px; }
QPushButton[look="icon"]:hover { background: $paper; border-color: $rule; }
QPushButton[look="icon"]:checked, QPushButton[look="icon"]:pressed {
    background: $join_wash; border-color: $faint;
}
QPushButton[look="icon"]:focus { border-color: $join; }
QPushButton:disabled, QPushButton[look="primary"]:disabled {
    background: transparent; border-color: $rule; color: $faint;
}
QPushButton[look="quiet"]:disabled { border-color: transparent; color: $faint; }
QListView::indicator:unchecked,
QTreeView::indicator:unchecked, QCheckBox::indicator:unchecked, QRadioButton::indicator:unchecked {
    width: 12px; height: 12px; background: $paper; border: 1px solid $faint; border-radius: 2px;
}
QRadioButton::indicator:unchecked { border-radius: 7px; }
QRadioButton::indicator:checked {
    width: 6px; height: 6px; background: $paper; border: 4px solid $join; border-radius: 7px;
}
QRadioButton::indicator:checked:focus { background: $glow; border-color: $ink; }
QCheckBox::indicator:unchecked:focus, QRadioButton::indicator:unchecked:focus {
    border-color: $join;
}
QCheckBox:focus { background: $glow; }
QSlider::groove:horizontal { height: 4px; background: $rule; border-radius: 2px; }
QSlider::sub-page:horizontal { background: $join; border-radius: 2px; }
QSlider::handle:horizontal {
    width: 12px; margin: -6px 0; background: $paper; border: 2px solid $join; border-radius: 8px;
}
QSlider::handle:horizontal:focus { background: $join; }
QTabBar[look="tabs"]::tab {
    background: transparent; color: $muted; font-weight: 600; padding: 9px 12px;
    border-bottom: 2px solid transparent;
}
QTabBar[look="tabs"]::tab:selected { color: $ink; border-bottom-color: $join; }
QTabBar[look="tabs"]::tab:selected:focus { color: $join; }
QTabBar[look="stories"]::tab {
    background: transparent; color: $muted; padding: 5px 4px 5px 12px; margin-top: 4px;
    border: 1px solid transparent; border-bottom: 2px solid transparent;
    border-top-left-radius: 6px; border-top-right-radius: 6px;
}
QTabBar[look="stories"]::tab:hover { color: $ink; border-color: $rule; }
QTabBar[look="stories"]::tab:selected {
    background: $paper; color: $ink; border-color: $rule; border-bottom-color: $join;
}
QTabBar[look="stories"]::tab:selected:focus { background: $join_wash; }
QScrollBar { background: transparent; border: none; }
QScrollBar:vertical { width: 11px; }
QScrollBar:horizontal { height: 11px; }
QScrollBar::handle { background: $rule; border-radius: 3px; margin: 2px; }
QScrollBar::handle:vertical { min-height: 28px; }
QScrollBar::handle:horizontal { min-width: 28px; }
QScrollBar::handle:hover { background: $faint; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: transparent; }
""")


def colours() -> Colours:
    """Those of the theme in force."""
    return DARK if QGuiApplication.palette().base().color().lightness() < 128 else LIGHT


def apply(theme: str) -> None:
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    system_dark = application.styleHints().colorScheme() is Qt.ColorScheme.Dark
    chosen = DARK if theme == "dark" or (theme == "system" and system_dark) else LIGHT
    style = _STYLE.substitute(asdict(chosen))
    if style != application.styleSheet():
        application.setStyleSheet("")
        application.setStyle("Fusion")
        application.setPalette(_palette(chosen))
        application.setStyleSheet(style)


def copy_font(scale: float = 1.2) -> QFont:
    """The face that the editor's own text is set in, `scale` times the interface's size."""
    font = QFont(["Charter", "Georgia", "Noto Serif", "P052", "DejaVu Serif"])
    font.setStyleHint(QFont.StyleHint.Serif)
    font.setPointSizeF(max(QGuiApplication.font().pointSizeF(), 10) * scale)
    return font


def _palette(chosen: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(chosen.window), QColor(chosen.window))
    texts = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)
    for part, colour in {
        **dict.fromkeys(texts, chosen.ink),
        role.Base: chosen.paper,
        role.AlternateBase: chosen.window,
        role.ToolTipBase: chosen.paper,
        role.PlaceholderText: chosen.muted,
        role.Highlight: chosen.join,
        role.HighlightedText: chosen.on_accent,
        role.Accent: chosen.join,
        role.Link: chosen.join,
    }.items():
        palette.setColor(part, QColor(colour))
    for part in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, part, QColor(chosen.faint))
    return palette
