"""What would stop an editor who has no mouse, or who uses a screen reader, in a window on show."""

from collections import Counter

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QAccessible, QKeySequence, QShortcut
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QMenuBar,
    QRadioButton,
    QScrollBar,
    QTabBar,
    QWidget,
)

from driving import until

_CLICKABLE = QAbstractButton | QAbstractSlider | QTabBar
# The keys of the control that they are part of do their work.
_PARTS, _WHOLES = QScrollBar | QHeaderView, QComboBox | QAbstractSpinBox | QLineEdit | QTabBar
_MOST_STOPS = 100
_FEWEST_PIXELS = 12  # a text cursor


def faults(window):
    window.activateWindow()
    until(window.isActiveWindow)
    QApplication.processEvents()
    start, controls = QApplication.focusWidget(), controls_of(window)
    if start is None or not start.isVisible():
        return ["nothing has the keyboard"]
    found = [f"no name: {_told(each)}" for each in controls if not spoken_name(each)]
    stops = _tab_round(Qt.Key.Key_Tab)
    if stops is None:
        return [*found, f"Tab is trapped at {_told(QApplication.focusWidget())}"]
    found += [f"Tab misses {_told(each)}" for each in controls if not _is_reached(each, stops)]
    if len(_tab_round(Qt.Key.Key_Backtab) or ()) != len(stops):
        found.append("Shift+Tab goes another way round")
    turns = [pair for pair in zip(stops, stops[1:] + stops[:1], strict=True) if _goes_back(*pair)]
    if turns[1:]:  # once is the way round to the start
        found += [f"Tab jumps back from {_told(one)} to {_told(other)}" for one, other in turns]
    for stop in stops:
        if stops[1:] and not _shows_focus(stop):
            found.append(f"focus does not show on {_told(stop)}")
        found += [f"{key} is ambiguous at {_told(stop)}" for key in repeated(_live_keys(stop))]
    start.setFocus()
    return found


def controls_of(window):
    return [each for each in _own(window, QWidget) if each.isEnabled() and _is_control(each)]


def spoken_name(widget):
    face = QAccessible.queryAccessibleInterface(widget)
    if isinstance(widget, QComboBox):  # on Linux its name is only its value
        labels = (each.text() for each in _own(widget.window(), QLabel) if each.buddy() is widget)
        return next(labels, face.text(QAccessible.Text.Description))
    name = face.text(QAccessible.Text.Name)
    return name if any(map(str.isalnum, name)) else ""


def mnemonics(texts):
    return [key for text in texts if (key := QKeySequence.mnemonic(text).toString())]


def repeated(keys):
    return [key for key, count in Counter(keys).items() if count > 1]


def _own(window, kind):
    return [w for w in window.findChildren(kind) if w.isVisible() and w.window() is window]


def _is_control(widget):
    if isinstance(widget, _PARTS) or isinstance(widget.parent(), _WHOLES) or widget.focusProxy():
        return False
    return isinstance(widget, _CLICKABLE) or bool(widget.focusPolicy() & Qt.FocusPolicy.TabFocus)


def _tab_round(key):
    """Each stop until the first comes round again, or None if it never does."""
    stops = []
    for _ in range(_MOST_STOPS):
        before = QApplication.focusWidget()
        QTest.keyClick(before, key)
        now = QApplication.focusWidget()
        if now in stops:
            return stops if now is stops[0] else None
        stops.append(now)
    return None


def _is_reached(control, stops):
    """The arrow keys go through a group of radio buttons."""
    group = control.group().buttons() if isinstance(control, QRadioButton) else [control]
    return any(each in stops for each in group)


def _place(widget):
    return QRect(widget.mapTo(widget.window(), QPoint()), widget.size())


def _goes_back(one, other):
    here, there = _place(one), _place(other)
    is_above = there.left() < here.right() and there.top() < here.bottom()
    return is_above and not here.contains(there)  # a comment's card lies over the story


def _shows_focus(widget):
    def picture():
        image = widget.window().grab(_place(widget).adjusted(-12, -12, 12, 12)).toImage()
        return memoryview(bytes(image.constBits())).cast("I")

    widget.setFocus(Qt.FocusReason.TabFocusReason)
    focused = picture()
    widget.clearFocus()
    plain = picture()
    return sum(a != b for a, b in zip(focused, plain, strict=True)) >= _FEWEST_PIXELS


def _live_keys(focused):
    window, contexts = focused.window(), Qt.ShortcutContext

    def is_live(owner, context):
        if context is contexts.WidgetShortcut:
            return owner is focused
        if context is contexts.WidgetWithChildrenShortcut:
            return owner is focused or owner.isAncestorOf(focused)
        return owner.isVisible() and owner.window() is window

    owners = [window, *_own(window, QWidget)]
    actions = {a for o in owners for a in o.actions() if is_live(o, a.shortcutContext())}
    titles = [title for bar in _own(window, QMenuBar) for title in bar.actions()]
    everywhere = contexts.WindowShortcut
    actions |= {a for t in titles for a in entries(t.menu()) if a.shortcutContext() is everywhere}
    keys = [key for action in actions if action.isEnabled() for key in action.shortcuts()]
    for shortcut in window.findChildren(QShortcut):
        if shortcut.isEnabled() and is_live(shortcut.parent(), shortcut.context()):
            keys += shortcut.keys()
    labels = [label for label in _own(window, QLabel) if label.buddy()]
    marked = [
        each for each in (*titles, *labels, *_own(window, QAbstractButton)) if each.isEnabled()
    ]
    return [key.toString() for key in keys] + mnemonics(each.text() for each in marked)


def entries(menu):
    """With those of its submenus."""
    for action in menu.actions():
        yield action
        if action.menu():
            yield from entries(action.menu())


def _told(widget):
    return f"{type(widget).__name__} “{spoken_name(widget)}”"
