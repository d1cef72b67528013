"""Reports in, a story out: sentences, themes, choice, order, repair."""

import datetime
import threading
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from copyfuse.editing.graph.choices import Choices, Mode
from copyfuse.engine import Engine
from copyfuse.errors import CopyfuseError
from copyfuse.progress import Progress, unreported
from copyfuse.reports.arrangement import UNARRANGED, USUAL_SETTINGS, Arrangement, Settings
from copyfuse.reports.choosing import STEP, Chooser
from copyfuse.reports.draft import Draft, DraftSentence, Theme
from copyfuse.reports.excerpts import Excerpt, Excerpts, read_excerpts
from copyfuse.reports.figures import counts, disagreements
from copyfuse.reports.layout import Layout, Line
from copyfuse.reports.notes import story_notes, stranded_themes
from copyfuse.reports.ordering import publication_times
from copyfuse.reports.people import Cast
from copyfuse.reports.pulse import Pulse, now_and_then
from copyfuse.reports.repetition import Repetition
from copyfuse.reports.report import MOST_REPORTS, Place, Report, check_reports
from copyfuse.reports.screening import unfit_reports
from copyfuse.reports.standing import Standing, standing
from copyfuse.reports.synonyms import synonyms_among
from copyfuse.reports.telling import Teller, Telling
from copyfuse.reports.terms import terms
from copyfuse.reports.themes import Cluster, Pool
from copyfuse.reports.worth import Focus
from copyfuse.text.sentence_size import fits_parser

_READING = "Reading the reports"
_GROUPING = "Finding themes"
_NEARBY = 0.12  # the similarity from which a sentence of another theme may give a rival figure


class _Material:
    """All that depends on the reports' text alone."""

    def __init__(self, reports: tuple[Excerpts, ...], engine: Engine, pulse: Pulse) -> None:
        named = {report[0].report: report for report in reports}
        self.pool, self.cast = Pool(named, engine.vectors.of, pulse), Cast(named, pulse)
        synonyms = synonyms_among(list(self.pool.spread), engine.vectors.of, pulse)
        self.repetition = Repetition(synonyms, engine.critic)
        self._standings: dict[Excerpt, Standing] = {}

    def standing(self, excerpt: Excerpt) -> Standing:
        if excerpt not in self._standings:
            self._standings[excerpt] = standing(
                excerpt, self.pool.reports[excerpt.report], self.cast
            )
        return self._standings[excerpt]


class Combiner:
    """`combine` depends on its arguments alone. Keep one Combiner, and a gesture redoes only what
    it changed: parses, similarities and fusions are remembered. Safe to share between threads."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._teller = Teller(engine)
        self._read = lru_cache(maxsize=2 * MOST_REPORTS)(lambda r: read_excerpts(r, engine.parser))
        self._material = lru_cache(maxsize=2)(lambda r: _Material(r, engine, self._pulse))
        self._pulse: Pulse  # of the call that holds the lock
        self._lock = threading.Lock()

    def combine(
        self,
        reports: Sequence[Report],
        arrangement: Arrangement = UNARRANGED,
        settings: Settings = USUAL_SETTINGS,
        progress: Progress = unreported,
    ) -> Draft:
        """Raising from `progress` cancels the work, and what was done so far is not done again."""
        check_reports(reports)
        with self._lock:
            read: dict[str, Excerpts] = {}
            # Of two copies of a report, the first published stays.
            for report in sorted(reports, key=lambda report: report.date or datetime.date.max):
                progress(_READING, len(read), len(reports))
                read[report.name] = self._read(replace(report, date=None, time=None))
            unfit = unfit_reports(read, keep_off_topic=settings.keep_off_topic)
            notes = [unfit[report.name] for report in reports if report.name in unfit]
            used = [report for report in reports if report.name not in unfit]
            if not used:
                return Draft(tuple(reports), (), (), tuple(notes))
            progress(_GROUPING, 0, 0)
            self._pulse = now_and_then(lambda: progress(_GROUPING, 0, 0))
            material = self._material(tuple(read[report.name] for report in used))
            draft = self._write(used, material, arrangement, settings, progress)
            progress(STEP, settings.max_words, settings.max_words)
            return replace(draft, reports=tuple(reports), notes=(*notes, *draft.notes))

    def _write(
        self,
        reports: Sequence[Report],
        material: _Material,
        arrangement: Arrangement,
        settings: Settings,
        progress: Progress,
    ) -> Draft:
        pool, parser = material.pool, self._engine.parser
        layout = Layout(
            settings.order, publication_times(reports), material.cast, material.standing
        )
        if not fits_parser(settings.focus):
            raise CopyfuseError("The focus is too long. Name the topic in a few words.")
        wanted = terms(parser.parse(settings.focus)) if settings.focus.strip() else []
        focus = Focus(wanted, pool, self._engine.vectors.of)
        chooser = Chooser(pool, layout, self._teller, material.repetition, settings, focus)
        ranked = chooser.ranked(pool.clusters(arrangement))
        chooser.choose(ranked, progress)
        lines = layout.lines(chooser.picks)
        told = {line.pick.theme: line.pick.telling for line in lines}
        pulse = now_and_then(lambda: progress(STEP, settings.max_words, settings.max_words))
        themes = {}
        for cluster in dict.fromkeys((*told, *ranked)):
            pulse()
            themes[cluster] = _theme(cluster, told.get(cluster), chooser, pool, settings.mode)
        sentences = tuple(
            DraftSentence(
                line.tokens, themes[line.pick.theme], _sources(line), line.opens_paragraph
            )
            for line in lines
        )
        notes = tuple(story_notes(lines, reports, pool, layout, arrangement, settings, focus))
        notes = (*notes, *stranded_themes(themes.values()))
        return Draft(tuple(reports), sentences, tuple(themes.values()), notes)


def _theme(
    cluster: Cluster, telling: Telling | None, chooser: Chooser, pool: Pool, mode: Mode
) -> Theme:
    used = telling.sources if telling else ()
    main = (*used, *cluster.members)[0]
    if cluster.group.sources:
        sources, choices = cluster.group.sources, cluster.group.choices
    elif telling and (len(used) > 1 or telling.choices.wishes):
        sources, choices = tuple(source.place for source in used), telling.choices
    else:
        sources = tuple(e.place for e in (main, *chooser.partners(cluster, main)[:1]))
        choices = Choices(mode=mode)
    members = list(dict.fromkeys((*used, *cluster.members)))
    nearby = pool.neighbours(main, _NEARBY) if counts(main.sentence) else []
    return Theme(
        cluster.group,
        chooser.statuses[cluster],
        tuple(source.place for source in used),
        sources,
        choices,
        disagreements(members, nearby),
    )


def _sources(line: Line) -> tuple[Place, ...]:
    whole = [source.place for source in line.pick.telling.sources]
    return (*whole, *_borrowed(line, whole))


def _borrowed(line: Line, whole: Sequence[Place]) -> Iterator[Place]:
    """The stretches that repair copied from other sentences."""
    run: Place | None = None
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
