"""Where an arrow key leads on the canvas."""

from collections.abc import Mapping

from PySide6.QtCore import QRectF, Qt

from copyfuse.session.diagram import Target


def neighbour(boxes: Mapping[Target, QRectF], start: Target | None, key: Qt.Key) -> Target | None:
    """Left and right go through all the chips, or all the arcs; up and down go to the nearest."""
    if start is None or start not in boxes:
        return next(iter(boxes), None)
    centres = {target: box.center() for target, box in boxes.items()}
    if key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
        alike = sorted(
            (target for target in boxes if type(target) is type(start)),
            key=lambda target: (round(centres[target].y()), centres[target].x()),
        )
        return alike[(alike.index(start) + (1 if key is Qt.Key.Key_Right else -1)) % len(alike)]
    sign = 1 if key is Qt.Key.Key_Down else -1
    steps = {target: centre - centres[start] for target, centre in centres.items()}
    # Height counts for more than width, so that a thinly filled row is not jumped over.
    ahead = {t: 8 * abs(s.y()) + abs(s.x()) for t, s in steps.items() if sign * s.y() > 4}
    return min(ahead, key=lambda target: ahead[target], default=None)
