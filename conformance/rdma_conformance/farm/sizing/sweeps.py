"""The peak of a script that has run before with other numbers, where one of those numbers drives its memory."""

import bisect
import itertools
import math
import statistics
from collections import defaultdict
from collections.abc import Sequence

LEAST_GROWTH = 1.2
"""From the smallest value of a number to its largest. Less could be noise."""
STEEPEST_POWER = 2.5
FARTHEST_FACTOR = 4
_NOISE = 0.85

Curve = list[tuple[float, float]]
"""The logarithms of a number and of the median peak with it, in order."""


def peak_for(numbers: Sequence[int], runs: Sequence[tuple[Sequence[int], int]]) -> float | None:
    """Interpolated on log-log axes. None unless the peaks grow with a number, and all such numbers agree."""
    answers = []
    for place, number in enumerate(numbers):
        if number and any(theirs[place] != number for theirs, _ in runs):
            curve = _curve([(theirs[place], peak) for theirs, peak in runs])
            if _grows(curve):
                answers.append(_read_off(curve, math.log(number)))
    return statistics.median(answers) if answers and max(answers) <= min(answers) * LEAST_GROWTH else None


def _curve(points: list[tuple[int, int]]) -> Curve:
    peaks = defaultdict(list)
    for number, peak in points:
        if number and peak:
            peaks[number].append(peak)
    return [(math.log(number), math.log(statistics.median(peaks[number]))) for number in sorted(peaks)]


def _grows(curve: Curve) -> bool:
    if len(curve) < 2:
        return False
    run, rise = curve[-1][0] - curve[0][0], curve[-1][1] - curve[0][1]
    never_falls = all(after >= before + math.log(_NOISE) for (_, before), (_, after) in itertools.pairwise(curve))
    return never_falls and math.log(LEAST_GROWTH) <= rise <= STEEPEST_POWER * run


def _read_off(curve: Curve, x: float) -> float:
    """Between the two neighbouring points, or else onward from the nearer end with the slope of the whole curve."""
    after = bisect.bisect(curve, x, key=lambda point: point[0])
    (x0, y0), (x1, y1) = curve[after - 1 : after + 1] if 0 < after < len(curve) else (curve[0], curve[-1])
    farthest = math.log(FARTHEST_FACTOR)
    return math.exp(min(max(y0 + (y1 - y0) * (x - x0) / (x1 - x0), curve[0][1] - farthest), curve[-1][1] + farthest))
