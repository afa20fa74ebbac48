"""One round as the step of a random walk: its lattice, how far many rounds reach, and its exponential roots."""

import functools
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

import numpy as np
from numpy.typing import NDArray

from houseedge._support.errors import InputError
from houseedge.risk import _limits
from houseedge.risk._distribution import Distribution

Floats = NDArray[np.float64]
Complexes = NDArray[np.complex128]

NEGLIGIBLE = 1e-17
"""A chance that is lost in rounding beside 1."""
_FINEST_STEP = Fraction(1, 2**100)


def as_fraction(number: float) -> Fraction:
    """The simple fraction that a float stands for: 6/5 for 1.2, and for 1.2000000000000002 too."""
    exact = Fraction(number)
    for largest in (10, 10**3, 10**5, 10**7):
        near = exact.limit_denominator(largest)
        if abs(float(near) - number) <= 4 * math.ulp(number):
            return near
    return exact


def estimated(distribution: Mapping[float, float]) -> bool:
    """Whether it says that it is an estimate. A plain mapping is taken as exact."""
    return isinstance(distribution, Distribution) and not distribution.exact


def common_step(amounts: Iterable[Fraction]) -> Fraction:
    """The largest amount of which all these are whole multiples; 1 if they are all 0."""
    numerator, denominator = 0, 1
    for amount in amounts:
        numerator, denominator = math.gcd(numerator, amount.numerator), math.lcm(denominator, amount.denominator)
    return Fraction(numerator or 1, denominator)


def reach(values: Floats, chances: Floats, rounds: int) -> float:
    """An amount that the sum of this many draws exceeds with negligible chance, by Chernoff's bound."""
    top, mean = float(values.max()), float(values @ chances)
    gaps = np.diff(np.unique(values))
    if not len(gaps):
        return rounds * top
    low, high = math.log(0.1 / (gaps.sum() * math.sqrt(rounds))), math.log(50 / max(gaps.min(), 1e-12 * gaps.sum()))
    for _ in range(2):  # Every rate gives a true bound, so a rough search for the best one will do.
        logs = np.linspace(low, high, 16)
        exponents = np.outer(np.exp(logs), values - mean) + np.log(chances)
        peaks = exponents.max(axis=1)
        cumulants = peaks + np.log(np.exp(exponents - peaks[:, None]).sum(axis=1))
        bounds = (rounds * cumulants - math.log(NEGLIGIBLE)) / np.exp(logs)
        best = int(bounds.argmin())
        low, high = logs[max(best - 1, 0)], logs[min(best + 1, len(logs) - 1)]
    return min(rounds * top, rounds * mean + float(bounds[best]))


@dataclass(frozen=True)
class Walk:
    """The results of a round as exact fractions of a bet, lowest first, and their chances, which add up to 1."""

    results: tuple[Fraction, ...]
    weights: tuple[float, ...]

    @staticmethod
    def of(distribution: Mapping[float, float]) -> "Walk":
        """The walk for a user's distribution, which may be any mapping."""
        checked = distribution if isinstance(distribution, Distribution) else Distribution(distribution)
        if len(checked) > _limits.MOST_RESULTS:
            raise InputError("distribution", f"{len(checked):,} results are more than {_limits.MOST_RESULTS:,}.")
        return _walk_of(tuple(checked.items()))

    @classmethod
    def merged(cls, pairs: Iterable[tuple[Fraction, float]]) -> Self:
        """The walk with these results and chances, in which a result may come more than once."""
        chances: dict[Fraction, float] = {}
        for result, chance in pairs:
            if chance > 0:
                chances[result] = chances.get(result, 0.0) + chance
        results, total = sorted(chances), math.fsum(chances.values())
        return cls(tuple(results), tuple(chances[result] / total for result in results))

    @functools.cached_property
    def values(self) -> Floats:
        return np.array([float(result) for result in self.results])

    @functools.cached_property
    def chances(self) -> Floats:
        return np.array(self.weights)

    @functools.cached_property
    def step(self) -> Fraction:
        """The lattice on which every sum of results lies."""
        return common_step(self.results)

    @functools.cached_property
    def mean(self) -> float:
        """The expected result. One that is only the rounding of the chances is 0: the game is fair."""
        terms = self.values * self.chances
        mean = math.fsum(terms)
        return mean if abs(mean) > 4e-16 * np.abs(terms).sum() else 0.0

    @property
    def worst(self) -> float:
        """The biggest loss in one round, as a positive amount."""
        return max(0.0, -float(self.results[0]))

    def pairs(self) -> Iterable[tuple[Fraction, float]]:
        return zip(self.results, self.weights, strict=True)

    def plus(self, rebate: Fraction) -> Self:
        return type(self)(tuple(result + rebate for result in self.results), self.weights) if rebate else self

    def capped(self, most: Fraction) -> Self:
        return self.merged((min(result, most), chance) for result, chance in self.pairs())

    def split_onto(self, step: Fraction) -> Self:
        """Each result shared between the lattice points on its two sides, so that the mean is kept."""
        pairs = []
        for result, chance in self.pairs():
            below, part = divmod(result / step, 1)
            pairs += [(below * step, chance * float(1 - part)), ((below + 1) * step, chance * float(part))]
        return self.merged(pairs)

    def deepest(self, rounds: int) -> float:
        """A loss that is passed with negligible chance at any time within this many rounds."""
        if not self.worst:
            return 0.0
        # By Doob's inequality a loss of d comes with a chance of at most exp(rounds * decay - root * d).
        bounds = [
            (power - math.log(NEGLIGIBLE)) / self.root(power / rounds) for power in (1, 30, 1000) if power <= rounds
        ]
        return min(rounds * self.worst, *bounds)

    def root(self, decay: float) -> float:
        """The positive s at which E[exp(-s X)] = exp(decay). The walk must be able to lose, and gain if decay is 0."""
        low, high = 0.0, (decay - math.log(self.weights[0])) / self.worst
        while low < (middle := (low + high) / 2) < high:
            if self.chances @ np.expm1(-middle * self.values) > math.expm1(decay):
                high = middle
            else:
                low = middle
        return high

    def roots(self, decays: Complexes) -> Complexes:
        """That root, followed by Newton's method along a path of complex decays that starts on the real line."""
        found = np.full_like(decays, math.nan)
        root = complex(self.root(decays[0].real))
        with np.errstate(all="ignore"):  # A root that is lost stays NaN, which the caller's checks catch.
            for index, target in enumerate(np.expm1(decays)):
                for _ in range(40):
                    terms = self.chances * np.expm1(-root * self.values)
                    change = (terms.sum() - target) / ((terms + self.chances) @ self.values)
                    root += change
                    if abs(change) <= 1e-9 * abs(root):  # What is left is about the square of that.
                        break
                else:
                    break
                found[index] = root
                if index >= 16:  # The path is smooth by now, and a good guess saves most of the work.
                    root = complex(3 * found[index] - 3 * found[index - 1] + found[index - 2])
        return found


@functools.lru_cache(maxsize=4)
def _walk_of(chances: tuple[tuple[float, float], ...]) -> Walk:
    walk = Walk.merged((as_fraction(net), chance) for net, chance in chances)
    if walk.step >= _FINEST_STEP:
        return walk
    # Unrelated denominators multiply up past the range of a float.
    return Walk.merged((round(result / _FINEST_STEP) * _FINEST_STEP, chance) for result, chance in walk.pairs())
