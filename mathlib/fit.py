#!/usr/bin/env python3
"""Derives the coefficients of the library's polynomials, and prints each with its worst relative error.

Each one minimises the largest relative error of its function over an interval. Needs numpy.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Function = Callable[[float], float]


class Fit(NamedTuple):
    """Asks for the P, of `terms` coefficients, in exact(x) = start(x) + factor(x) * P(variable(x))."""

    name: str
    exact: Function
    start: Function
    factor: Function
    variable: Function
    low: float
    high: float
    terms: int


def odd(name: str, exact: Function, high: float, terms: int) -> Fit:
    return Fit(name, exact, lambda x: x, lambda x: x**3, lambda x: x * x, 0, high, terms)


def slow_erfc(inverse: float) -> float:
    return math.erfc(1 / inverse) * math.exp(inverse**-2)


def stirling(inverse: float) -> float:
    x = 1 / inverse
    return (x - 0.5) * math.log(x) - x + math.log(2 * math.pi) / 2


FITS = [
    Fit("exp", math.expm1, lambda x: x, lambda x: x * x, lambda x: x, -0.35, 0.35, 5),
    Fit("log", math.log1p, lambda x: x, lambda x: x * x, lambda x: x, -0.293, 0.415, 9),
    odd("atanh", math.atanh, 0.172, 3),
    odd("sin", math.sin, 0.787, 3),
    Fit("cos", math.cos, lambda x: 1, lambda x: x * x, lambda x: x * x, 0, 0.787, 4),
    odd("asin", math.asin, 0.5, 5),
    odd("atan", math.atan, 1, 8),
    odd("sinh", math.sinh, 1, 3),
    odd("tanh", math.tanh, 0.625, 5),
    Fit("erf", math.erf, lambda x: x, lambda x: x, lambda x: x * x, 0, 1, 7),
    Fit("erfc", slow_erfc, lambda t: 0, lambda t: t, lambda t: t - 0.5, 0.097, 1, 10),
    Fit("lgamma", lambda t: math.lgamma(2 + t), lambda t: 0, lambda t: t, lambda t: t, -0.5, 0.5, 9),
    Fit("stirling", lambda t: math.lgamma(1 / t), stirling, lambda t: t, lambda t: t * t, 0.01, 0.125, 2),
]


def minimax(basis: NDArray[np.float64], target: NDArray[np.float64]) -> NDArray[np.float64]:
    """Lawson's method: least squares, weighted again and again by the error that is left."""
    weights = np.ones(len(target))
    for _ in range(200):
        root = np.sqrt(weights)
        solution = np.linalg.lstsq(basis * root[:, None], target * root, rcond=None)[0]
        weights *= np.abs(basis @ solution - target)
        weights /= weights.sum()
    return solution.astype(np.float64)


def derive(fit: Fit) -> None:
    """Rounds one coefficient to float at a time, so that the later ones make up for it."""
    points = np.linspace(fit.low, fit.high, 1001)[1:]
    points = points[np.abs(points) > 1e-4]
    basis = np.array([[fit.factor(x) * fit.variable(x) ** n / fit.exact(x) for n in range(fit.terms)] for x in points])
    left = np.array([1 - fit.start(x) / fit.exact(x) for x in points])
    coefficients = []
    for n in range(fit.terms):
        coefficients.append(np.float32(minimax(basis[:, n:], left)[0]))
        left -= basis[:, n] * float(coefficients[-1])
    print(f"{fit.name}: 2^{math.log2(np.abs(left).max()):.1f}")
    print("   ", ", ".join(f"{coefficient!s}f" for coefficient in coefficients))


if __name__ == "__main__":
    for fit in FITS:
        derive(fit)
