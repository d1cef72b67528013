"""The remark in hand: what it says, what it would change, and what can be done about it."""

from functools import partial
from html import escape

from PySide6.QtWidgets import QFrame

from copyfuse.session import commenting, edits
from copyfuse.session.remarks import Remark, alike
from copyfuse.session.sentences import sentences_in, unwrapped
from copyfuse.session.story import Extent
from copyfuse.text.messages import counted
from copyfuse.text.wording import Piece, Wording, count_words
from copyfuse_gui.document.desk import Desk
from copyfuse_gui.review.judge import Judge
from copyfuse_gui.review.verdict import Verdict
from copyfuse_gui.story.remarks import Review
from copyfuse_gui.widgets import controls
from copyfuse_gui.widgets.actions import Actions, menu_text
from copyfuse_gui.widgets.redline import redline
from copyfuse_gui.widgets.theme import colours, copy_font


class RemarkCard(QFrame):
    def __init__(self, desk: Desk, review: Review, judge: Judge, actions: Actions) -> None:
        super().__init__()
        self._desk, self._review, self._judge, self._actions = desk, review, judge, actions
        self.setProperty("look", "page")
        self.title, self._count = controls.label(look="heading"), controls.label(look="muted")
        self.message = controls.label(wrap=True)
        self.change = controls.label(look="field", wrap=True, rich=True)
        self.change.setFont(copy_font(1.15))
        self.change.setMargin(10)
        self._traced = controls.label(look="muted", wrap=True, rich=True)
        self._traced.setFont(copy_font(1.0))
        self._warnings = controls.label(look="note", wrap=True)
        self._warnings.setMargin(7)
        self.comments = controls.label(look="note", wrap=True)
        self.comments.setMargin(7)
        self._take = controls.action_button(actions.take, "Accept", "primary")
        self._fix_all = controls.action_button(actions.fix_all, "Fix all")
        self._reword = controls.action_button(actions.another_wording, "Reword")
        self._other_fixes = [controls.button("", partial(self._fix_with, n)) for n in (1, 2)]
        self._or = controls.label("Or write", "muted")
        self._buttons = {
            self._take: actions.take,
            self._fix_all: actions.fix_all,
            self._reword: actions.another_wording,
            controls.action_button(actions.add_word, "Add to dictionary"): actions.add_word,
            controls.action_button(actions.open_graph, "Graph"): actions.open_graph,
            controls.action_button(actions.dismiss, "Dismiss"): actions.dismiss,
            controls.action_button(actions.rule_off, "Turn check off", "quiet"): actions.rule_off,
        }
        # The buttons come first, so that they stay under the pointer from one remark to the next.
        top = controls.column(
            controls.row(self.title, None, self._count),
            controls.row(*self._buttons, None),
            margins=(14, 10),
            spacing=9,
        )
        self.verdict = Verdict(judge)
        others = controls.row(self._or, *self._other_fixes, None)
        parts = (
            self.comments,
            self.message,
            self.change,
            others,
            self._traced,
            self._warnings,
            self.verdict,
            None,
        )
        rest = controls.scrolling(controls.column(*parts, margins=(14, 2), spacing=9))
        self.setLayout(controls.column(top, rest))
        for button in self._buttons:  # all at once would be wider than the pane
            button.hide()
        judge.changed.connect(self._show_warnings)
        desk.threads_changed.connect(self._show_comments)

    def show_remark(self, remark: Remark) -> None:
        suggestion, number = remark.suggestion, self._review.wording
        # Words move in a fusion, so it is shown clean as well as marked up.
        fuses = suggestion is not None and len(suggestion.sources) > 1
        self._traced.setVisible(fuses)
        self.title.setText(remark.title)
        self.message.setText(remark.message)
        of_findings = (self._actions.rule_off, self._actions.fix_all, self._actions.add_word)
        for button, action in self._buttons.items():
            twin = action is self._actions.open_graph and not remark.can_apply
            keeps_its_place = suggestion is not None and action not in of_findings
            button.setVisible(keeps_its_place or (action.isEnabled() and not twin))
        self._reword.setVisible(suggestion is not None)
        self._show_fixes(remark)
        self._take.setText("Accept" if suggestion else "Fix" if remark.can_apply else "Fuse them…")
        if suggestion:
            wording, count = suggestion.wordings[number], len(suggestion.wordings)
            words, before = count_words(wording.text), sum(map(count_words, suggestion.sources))
            which = f"Wording {number + 1} of {count} · " * (count > 1)
            size = f"{counted(words, 'word')} (was {before})"
            self._count.setText(which + size if words else f"Saves {counted(before, 'word')}")
            marked = redline(suggestion.sources, wording)
            self.change.setText(escape(wording.text) if fuses else marked)
            self._traced.setText(marked)
        else:
            self._count.setText("")
            self.change.setText(self._in_its_sentence(remark))
        self._show_warnings()
        self._show_comments()

    def _show_comments(self) -> None:
        remark = self._review.current
        words = (remark.home, *remark.targets) if remark else ()
        threads = commenting.open_on(self._desk.session, words)
        self.comments.setText("\n".join(map(commenting.quoted, threads)))
        self.comments.setVisible(bool(threads))

    def _show_fixes(self, remark: Remark) -> None:
        places = alike(self._desk.session, remark, self._review.shown)
        self._fix_all.setText(f"Fix all {len(places)}")
        self._or.setVisible(bool(remark.other_fixes))
        for step, button in enumerate(self._other_fixes, 1):
            button.setVisible(step < len(remark.fixes))
            if step < len(remark.fixes):
                fix = remark.fixes[(self._review.wording + step) % len(remark.fixes)]
                button.setText(menu_text(fix))
                button.setAccessibleName(f"Write {fix}")

    def _fix_with(self, step: int) -> None:
        for _ in range(step):
            self._review.next_wording()
        self._actions.take.trigger()

    def _show_warnings(self) -> None:
        remark, judgement = self._review.current, self._judge.judgement
        warnings = remark.suggestion.warnings if remark and remark.suggestion else ()
        others = [text for text in warnings if not judgement or text not in judgement.added]
        self._warnings.setText("\n".join(others))
        self._warnings.setVisible(bool(others))

    def _in_its_sentence(self, remark: Remark) -> str:
        session = self._desk.session
        if remark.has_graph:
            return "<br><br>".join(map(escape, edits.sources_at(session, remark.targets)))
        words = remark.home if remark.fix is None else remark.targets[0]
        near = [words, *sentences_in(session.story, session.boundaries, words)]
        start, end = min(each.start for each in near), max(each.end for each in near)
        parts = (Extent(start, words.start), words, Extent(words.end, end))
        head, own, tail = map(session.story.read, parts)
        if remark.fix is None:
            marked = f'<u style="color:{colours().cut}">{escape(own)}</u>'
            return escape(head) + marked + escape(tail)
        fixed = Piece(unwrapped(head + remark.fixes[self._review.wording] + tail), before="")
        return redline([unwrapped(head + own + tail)], Wording((fixed,)))
