"""Reports in, a story out: sentences, themes, choice, order, repair."""

import datetime
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import lru_cache
from itertools import groupby

from copyfuse.editing.graph.choices import Choices
from copyfuse.engine import Engine
from copyfuse.errors import CopyfuseError
from copyfuse.language.terms import terms
from copyfuse.progress import Progress, unreported
from copyfuse.reports.admitting import Gate
from copyfuse.reports.arrangement import UNARRANGED, USUAL_SETTINGS, Arrangement, Settings
from copyfuse.reports.cancelling import CancelCheck, now_and_then
from copyfuse.reports.choosing import Chooser
from copyfuse.reports.context import Context
from copyfuse.reports.days import Calendar
from copyfuse.reports.draft import CombinedDraft, DisputedFigure, DraftSentence, Theme, ThemeStatus
from copyfuse.reports.excerpts import Excerpts, read_excerpts
from copyfuse.reports.fusing import partners
from copyfuse.reports.layout import DraftLayout, LaidOutSentence
from copyfuse.reports.material import Material
from copyfuse.reports.notes import story_notes
from copyfuse.reports.omissions import omissions
from copyfuse.reports.ordering import publication_times
from copyfuse.reports.report import MOST_REPORTS, Report, ReportPlace, check_reports
from copyfuse.reports.screening import unfit_reports
from copyfuse.reports.telling import Teller
from copyfuse.reports.themes import Cluster
from copyfuse.reports.updates import Updates
from copyfuse.reports.worth import Focus
from copyfuse.story.reading import StoryReading
from copyfuse.text.sentence_size import fits_parser

_READING = "Reading the reports"
_GROUPING = "Finding themes"
_WRITING = "Writing the story"
_MOST_COMPARED = 3  # of a large theme's sentences, for their figures


class Combiner:
    """`combine` depends on its arguments alone. Keep one Combiner, and a gesture redoes only what
    it changed: parses, similarities and fusions are remembered. Safe to share between threads."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._teller = Teller(engine)
        self._read = lru_cache(maxsize=2 * MOST_REPORTS)(lambda r: read_excerpts(r, engine.parser))
        self._reading = lru_cache(maxsize=2 * MOST_REPORTS)(self._read_ties)
        self._material = lru_cache(maxsize=2)(
            lambda all_: Material({r: self._reading(r) for r in all_}, engine, self._check_cancel)
        )
        self._check_cancel: CancelCheck  # of the call that holds the lock
        self._lock = threading.Lock()

    def combine(
        self,
        reports: Sequence[Report],
        arrangement: Arrangement = UNARRANGED,
        settings: Settings = USUAL_SETTINGS,
        progress: Progress = unreported,
    ) -> CombinedDraft:
        """Raising from `progress` cancels the work, and what was done so far is not done again."""
        check_reports(reports)
        with self._lock:
            read = self._read_all(reports, progress)
            unfit = unfit_reports(read, keep_off_topic=settings.keep_off_topic)
            notes = [unfit[report.name] for report in reports if report.name in unfit]
            used = [report for report in reports if report.name not in unfit]
            if not used:
                return CombinedDraft(tuple(reports), (), (), tuple(notes))
            progress(_GROUPING, 0, 0)
            self._check_cancel = now_and_then(lambda: progress(_GROUPING, 0, 0))
            material = self._material(tuple(read[report.name] for report in used))
            draft = self._write(used, material, arrangement, settings, progress)
            progress(_WRITING, settings.max_words, settings.max_words)
            return replace(draft, reports=tuple(reports), notes=(*notes, *draft.notes))

    def _read_all(self, reports: Sequence[Report], progress: Progress) -> dict[str, Excerpts]:
        """The critic reads one report, on a core of its own, while the next is parsed."""
        read: dict[str, Excerpts] = {}
        with ThreadPoolExecutor(1) as critic:
            last = None
            # Of two copies of a report, the first published stays.
            for report in sorted(reports, key=lambda report: report.date or datetime.date.max):
                progress(_READING, len(read), len(reports))
                read[report.name] = self._read(replace(report, date=None, time=None))
                if last:  # no queue builds up, for cancelling to wait on
                    last.result()
                last = critic.submit(self._reading, read[report.name])
        return read

    def _read_ties(self, report: Excerpts) -> StoryReading:
        reading = StoryReading(self._engine.critic, [e.sentence.text for e in report])
        for excerpt in report:
            reading.news(excerpt.number)
        return reading

    def _write(
        self,
        reports: Sequence[Report],
        material: Material,
        arrangement: Arrangement,
        settings: Settings,
        progress: Progress,
    ) -> CombinedDraft:
        def report_progress() -> None:
            progress(_WRITING, min(chooser.words, settings.max_words), settings.max_words)

        pool, times = material.pool, publication_times(reports)
        if not fits_parser(settings.focus):
            raise CopyfuseError("The focus is too long. Name the topic in a few words.")
        wanted = terms(self._engine.parser.parse(settings.focus)) if settings.focus.strip() else []
        focus = Focus(wanted, pool, self._engine.vectors.of)
        updates = Updates(material, times)
        calendar = Calendar({report.name: report.date for report in reports if report.date})
        context = Context(pool, material.standing)
        layout = DraftLayout(
            settings.order, times, calendar, material.cast, context, updates.open_disputes
        )
        clusters, check_cancel = pool.clusters(arrangement), now_and_then(report_progress)
        gate = Gate(material, clusters, layout, self._teller, updates, settings, check_cancel)
        chooser = Chooser(gate, focus)
        chooser.choose(report_progress)
        lines = layout.lines(chooser.story)
        told = {theme: list(own) for theme, own in groupby(lines, lambda line: line.pick.theme)}
        themes = {}
        for cluster in dict.fromkeys((*told, *chooser.ranked)):
            check_cancel()
            themes[cluster] = _theme(cluster, told.get(cluster, []), chooser.status(cluster), gate)
        sentences = tuple(_passage(own, themes[cluster]) for cluster, own in told.items())
        notes = story_notes(lines, reports, pool, layout, arrangement, settings, focus)
        return CombinedDraft(
            tuple(reports), sentences, tuple(themes.values()), (*notes, *omissions(gate, chooser))
        )


def _theme(
    cluster: Cluster, lines: Sequence[LaidOutSentence], status: ThemeStatus, gate: Gate
) -> Theme:
    origins = (origin for line in lines for origin in line.pick.telling.origins)
    used = [origin for origin in dict.fromkeys(origins) if origin in cluster.members]
    main, telling = (*used, *cluster.members)[0], lines[0].pick.telling if lines else None
    if cluster.group.sources:
        sources, choices = cluster.group.sources, cluster.group.choices
    elif telling and not telling.is_as_written and set(used).issuperset(telling.origins):
        sources, choices = tuple(origin.place for origin in telling.origins), telling.choices
    else:
        sources = tuple(e.place for e in (main, *partners(gate.material.pool, cluster, main)[:1]))
        choices = Choices(mode=gate.settings.mode)
    clashes: dict[frozenset[float], DisputedFigure] = {}
    for excerpt in dict.fromkeys((*used, *cluster.members[: _MOST_COMPARED if used else 0])):
        for clash in gate.updates.disputes(excerpt):
            clashes.setdefault(frozenset(figure.value for figure in clash.figures), clash)
    places = tuple(source.place for source in used)
    return Theme(cluster.group, status, places, sources, choices, tuple(clashes.values()))


def _passage(lines: Sequence[LaidOutSentence], theme: Theme) -> DraftSentence:
    tokens = list(lines[0].tokens)
    for line in lines[1:]:
        tokens += [replace(line.tokens[0], before=" "), *line.tokens[1:]]
    borrowed = (place for line in lines for place in _borrowed(line, theme.used))
    return DraftSentence(tuple(tokens), theme, (*theme.used, *borrowed), lines[0].opens_paragraph)


def _borrowed(line: LaidOutSentence, whole: Sequence[ReportPlace]) -> Iterator[ReportPlace]:
    """The names and details that were copied from sentences of other themes."""
    run: ReportPlace | None = None
    for token in line.tokens:
        place = token.source
        if place is None or any(sentence.covers(place) for sentence in whole):
            continue
        if run and run.report == place.report and 0 <= place.start - run.end <= 2:
            run = replace(run, end=place.end)
        else:
            yield from [run] if run else []
            run = place
    yield from [run] if run else []
