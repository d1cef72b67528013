"""Every command of the window, declared once with its words and its keys, and the menus."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar, QWidget

_Key = QKeySequence.StandardKey


def new_action(
    window: QWidget, text: str, *keys: str | QKeySequence.StandardKey, on: bool = False
) -> QAction:
    made = QAction(text, window, checkable=on)
    made.setShortcuts([QKeySequence(key) for key in keys])
    return made


def new_menu(parent: QWidget, title: str, *groups: Sequence[QAction]) -> QMenu:
    """With a line between the groups."""
    made = QMenu(title, parent)
    for group in groups:
        made.addSeparator()
        made.addActions(group)
    return made


def pop_up(menu: QMenu, point: QPoint) -> None:
    """The menu is deleted when it closes."""
    menu.aboutToHide.connect(menu.deleteLater)
    menu.popup(point)


class Actions:
    def __init__(self, window: QWidget) -> None:
        action = partial(new_action, window)

        self.new = action("&New", _Key.New)
        self.open = action("&Open…", _Key.Open)
        self.recent = QMenu("Open &Recent", window)
        self.close = action("&Close", "Ctrl+W")
        self.save = action("&Save", _Key.Save)
        self.save_as = action("Save &As…", "Ctrl+Shift+S")
        self.export_tracked = action("&Word, with Tracked Changes…", "Ctrl+Shift+E")
        self.export_clean = action("Word, &Clean…")
        self.export_markdown = action("&Markdown…")
        self.export_story = action("Plain Te&xt…")
        self.export_report = action("Before-and-After &Report…")
        self.export_pdf = action("PDF, C&lean…")
        self.export_marked_pdf = action("PDF, with C&hanges…")
        self.export_sentence = action("Sentence as &Text…")
        self.export_json = action("Sentence with Each Word’s Source (&JSON)…")
        self.export_graph = {
            "svg": action("Graph as S&VG…"),
            "png": action("Graph as &PNG…"),
            "pdf": action("Graph as PD&F…"),
            "dot": action("Graph as &DOT…"),
        }
        self.print_clean = action("&Print…", "Ctrl+P")
        self.print_marked = action("Print &with Changes…", "Ctrl+Shift+P")
        self.quit = action("&Quit", "Ctrl+Q")

        self.undo = action("&Undo", _Key.Undo)
        self.redo = action("&Redo", "Ctrl+Shift+Z", "Ctrl+Y")
        for step in (self.undo, self.redo):  # their text goes on to name the step
            step.setIconText(name_of(step))
        self.cut = action("Cu&t", _Key.Cut)
        self.copy = action("&Copy", _Key.Copy)
        self.paste = action("&Paste", _Key.Paste)
        self.select_all = action("Select &All", _Key.SelectAll)
        self.find = action("&Find…", "Ctrl+F")
        self.find_next = action("Find &Next", "F3")
        self.find_previous = action("Find Pre&vious", "Shift+F3")
        self.replace = action("Rep&lace…", "Ctrl+H")
        self.copy_sentence = action("Copy R&esult", "Ctrl+Shift+C")
        self.copy_story = action("Copy Whole St&ory")
        self.preferences = action("Preference&s…", "Ctrl+,")
        self.preferences.setMenuRole(QAction.MenuRole.PreferencesRole)

        self.fuse = action("&Fuse", "Ctrl+J")
        self.shorten = action("S&horten", "Ctrl+K")
        self.shorter = action("Sh&orter", "Ctrl+[")
        self.longer = action("&Longer", "Ctrl+]")
        self.gather = action("&Gather This Sentence", "Ctrl+G")
        self.lock = action("Loc&k These Words", "Ctrl+Shift+L", on=True)
        self.split = action("&Start a New Sentence Here", "Ctrl+Shift+B")
        self.unsplit = action("&Treat as One Sentence", "Ctrl+Shift+J")
        self.accept = action("&Accept", "Ctrl+Return", "Ctrl+Enter")
        self.next_wording = action("&Next Wording", "Alt+Down")
        self.previous_wording = action("&Previous Wording", "Alt+Up")
        self.common = action("&Common Facts Only", "Ctrl+Shift+M", on=True)
        self.type_result = action("T&ype in the Result", "F2", on=True)
        self.discard = action("&Discard This Edit")

        self.pin = action("&Pin Arc", "P")
        self.forbid = action("&Forbid Arc", "F")
        self.keep_word = action("&Keep Words", "K")
        self.cut_word = action("&Cut Words", "C")
        self.release = action("&Release", "R", "Del", "Backspace")
        self.merge = action("&Same As…", "S")
        self.reattach = action("&Attach To…", "A")
        self.move = action("&Move Phrase…", "Ctrl+M")
        self.lead = action("Lea&d with This Sentence", "D")
        self.frame = action("Use &This Report as the Frame", "T")
        self.pronoun = action("&Use a Pronoun", "U")
        self.fold = action("&Open or Fold Phrase", "O")
        self.all_words = action("Show Every &Word", "Ctrl+E", on=True)
        self.links = action("All &Links…", "L")
        self.release_all = action("Release &Everything")
        # Bare letters, so they work only while the graph has the keyboard.
        self.on_canvas = [
            *(self.pin, self.forbid, self.keep_word, self.cut_word),
            *(self.release, self.merge, self.reattach, self.links, self.lead, self.fold),
            *(self.frame, self.pronoun),
        ]
        for letter in self.on_canvas:
            letter.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)

        self.next_remark = action("&Next", "F8")
        self.previous_remark = action("&Previous", "Shift+F8")
        self.take = action("&Accept or Fix", "Return", "Enter", "Ctrl+Return")
        self.take.setAutoRepeat(False)
        self.another_wording = action("Another &Wording", "W", "Alt+Down")
        self.open_graph = action("Open the &Graph", "G")
        self.dismiss = action("&Dismiss", "D", "Del")
        self.fix_all = action("Fi&x All Like This", "Shift+Return", "Shift+Enter")
        self.add_word = action("Add to Dictionar&y", "A")
        self.rule_off = action("Turn This Check &Off", "O")
        # These work only while the list of remarks has the keyboard.
        self.on_remarks = [
            *(self.take, self.fix_all, self.another_wording, self.open_graph),
            *(self.add_word, self.dismiss, self.rule_off),
        ]
        for key in self.on_remarks:
            key.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self.restore = action("&Restore All Dismissed")
        self.checks = QMenu("C&hecks", window)
        self.best_first = action("&Best First", on=True)
        self.target = action("Set a &Target Length…", "Ctrl+T")
        self.cut_story = action("&Cut Story to Length…", "Ctrl+L")
        self.take_all = action("Accept &Every Proposal")
        self.stop_cutting = action("&Stop Cutting")

        self.comment = action("Add a &Comment or Query", "Ctrl+Alt+M")
        self.reply = action("&Reply")
        self.resolve = action("Reso&lved", on=True)
        self.next_comment = action("Ne&xt Comment", "F6")
        self.previous_comment = action("Previ&ous Comment", "Shift+F6")
        self.show_changes = action("&Show Changes", "Ctrl+D", on=True)
        self.next_change = action("&Next Change", "F9")
        self.previous_change = action("&Previous Change", "Shift+F9")
        self.revert = action("Re&vert This Change", "Ctrl+Alt+Z")

        self.next_story = action("Ne&xt Story", "Ctrl+Tab", "Ctrl+PgDown")
        self.previous_story = action("&Previous Story", "Ctrl+Shift+Tab", "Ctrl+PgUp")
        self.go_review = action("Re&view", "Ctrl+R")
        self.go_story = action("&Story", "Ctrl+1")
        self.go_graph = action("&Graph", "Ctrl+2")
        self.go_tree = action("&Tree", "Ctrl+3")
        self.go_result = action("&Result", "Ctrl+4")
        self.go_edits = action("&Edits", "Ctrl+5")
        self.inspector = action("&Inspector", "Ctrl+I", on=True)
        self.zoom_in = action("Zoom I&n", "Ctrl++", "Ctrl+=")
        self.zoom_out = action("Zoom &Out", "Ctrl+-")
        self.fit = action("&Fit", "Ctrl+0")
        self.larger_text = action("&Larger Text", "Ctrl+>")
        self.smaller_text = action("S&maller Text", "Ctrl+<")
        self.usual_text = action("&Usual Text Size")
        self.themes = {
            "system": action("Follow the &System", on=True),
            "light": action("&Light", on=True),
            "dark": action("&Dark", on=True),
        }
        group = QActionGroup(window)
        for theme in self.themes.values():
            group.addAction(theme)

        self.shortcuts = action("&Keyboard Shortcuts", "F1")
        self.example = action("Try an &Example")
        self.example_reports = action("Try Combining &Reports")
        self.about = action("&About Copyfuse")

    def fill(self, bar: QMenuBar) -> list[QMenu]:
        """Returns the menus, in order."""
        menu = partial(new_menu, bar)
        export = menu(
            "&Export",
            [self.export_tracked, self.export_clean, self.export_markdown, self.export_story],
            [self.export_pdf, self.export_marked_pdf, self.export_report],
            [self.export_sentence, self.export_json],
            list(self.export_graph.values()),
        )
        theme = menu("T&heme", list(self.themes.values()))
        menus = [
            menu(
                "&File",
                [self.new, self.open, self.recent.menuAction(), self.close],
                [self.save, self.save_as, export.menuAction()],
                [self.print_clean, self.print_marked],
                [self.quit],
            ),
            menu(
                "&Edit",
                [self.undo, self.redo],
                [self.cut, self.copy, self.paste, self.select_all],
                [self.copy_sentence, self.copy_story],
                [self.find, self.find_next, self.find_previous, self.replace],
                [self.preferences],
            ),
            menu(
                "&Sentences",
                [self.fuse, self.gather],
                [self.shorten, self.shorter, self.longer],
                [self.accept, self.next_wording, self.previous_wording, self.type_result],
                [self.common, self.discard],
                [self.lock, self.split, self.unsplit],
            ),
            menu(
                "&Review",
                [self.next_remark, self.previous_remark, self.best_first],
                self.on_remarks,
                [self.target, self.cut_story, self.take_all, self.stop_cutting],
                [self.checks.menuAction(), self.restore],
            ),
            menu(
                "&Markup",
                [self.comment, self.reply, self.resolve],
                [self.next_comment, self.previous_comment],
                [self.show_changes, self.next_change, self.previous_change, self.revert],
            ),
            menu(
                "&Graph",
                [self.pin, self.forbid, self.links],
                [self.keep_word, self.cut_word, self.merge, self.reattach],
                [self.move, self.lead, self.frame, self.pronoun],
                [self.fold, self.all_words],
                [self.release, self.release_all],
            ),
            menu(
                "&View",
                [self.next_story, self.previous_story],
                [self.go_story, self.go_review],
                [self.go_graph, self.go_tree, self.go_result, self.go_edits],
                [self.larger_text, self.smaller_text, self.usual_text],
                [self.zoom_in, self.zoom_out, self.fit],
                [self.inspector, theme.menuAction()],
            ),
            menu("&Help", [self.shortcuts], [self.example, self.example_reports], [self.about]),
        ]
        for made in menus:
            bar.addMenu(made)
        return menus


def name_of(action: QAction) -> str:
    return action.iconText().removesuffix("…")


def keys_of(action: QAction) -> str:
    return action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)


def menu_text(text: str) -> str:
    """The editor's words on one line of a menu, where "&" and a tab would otherwise be markup."""
    line = " ".join(text.split())
    return (line if len(line) <= 90 else line[:89] + "…").replace("&", "&&")
