#!/usr/bin/env python3
"""Derives the coefficients of the library's polynomials, and prints them as `float_terms.h` or `double_terms.h`.

Each polynomial comes close to the least relative error of its function over an interval. Needs mpmath and numpy.
"""

import sys
import textwrap
from collections.abc import Callable
from typing import Any, NamedTuple

import mpmath as mp
import numpy as np
from numpy.typing import NDArray

Number = Any
Function = Callable[[Number], Number]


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


def slow_erfc(inverse: Number) -> Number:
    return mp.erfc(1 / inverse) * mp.exp(inverse**-2)


def stirling(inverse: Number) -> Number:
    x = 1 / inverse
    return (x - 0.5) * mp.log(x) - x + mp.log(2 * mp.pi) / 2


def fits(is_double: bool) -> list[Fit]:
    def terms(for_float: int, for_double: int) -> int:
        return for_double if is_double else for_float

    long_atanh = Fit("atanh", mp.atanh, lambda x: x + x**3 / 3, lambda x: x**5, lambda x: x * x, 0, 0.172, 8)
    far_erfc = 0.036 if is_double else 0.097
    return [
        Fit("exp", mp.expm1, lambda x: x, lambda x: x * x, lambda x: x, -0.35, 0.35, terms(5, 11)),
        Fit("log", mp.log1p, lambda x: x, lambda x: x * x, lambda x: x, -0.293, 0.415, terms(9, 21)),
        long_atanh if is_double else odd("atanh", mp.atanh, 0.172, 3),
        odd("sin", mp.sin, 0.787, terms(3, 6)),
        Fit("cos", mp.cos, lambda x: 1, lambda x: x * x, lambda x: x * x, 0, 0.787, terms(4, 7)),
        odd("asin", mp.asin, 0.5, terms(5, 13)),
        odd("atan", mp.atan, 1, terms(8, 21)),
        odd("sinh", mp.sinh, 1, terms(3, 7)),
        odd("tanh", mp.tanh, 0.625, terms(5, 12)),
        Fit("erf", mp.erf, lambda x: x, lambda x: x, lambda x: x * x, 0, 1, terms(7, 12)),
        Fit("erfc", slow_erfc, lambda t: 0, lambda t: t, lambda t: t - 0.5, far_erfc, 1, terms(10, 32)),
        Fit("lgamma", lambda t: mp.loggamma(2 + t), lambda t: 0, lambda t: t, lambda t: t, -0.5, 0.5, terms(9, 18)),
        Fit("stirling", lambda t: mp.loggamma(1 / t), stirling, lambda t: t, lambda t: t * t, 0.01, 0.125, terms(2, 6)),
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


def for_float(fit: Fit) -> list[str]:
    """Rounds one coefficient to float at a time, so that the later ones make up for it."""
    points = [mp.mpf(x) for x in np.linspace(fit.low, fit.high, 1001)[1:] if abs(x) > 1e-4]
    rows = [[fit.factor(x) * fit.variable(x) ** n / fit.exact(x) for n in range(fit.terms)] for x in points]
    basis = np.array(rows, dtype=np.float64)
    left = np.array([1 - fit.start(x) / fit.exact(x) for x in points], dtype=np.float64)
    coefficients = []
    for n in range(fit.terms):
        coefficients.append(np.float32(minimax(basis[:, n:], left)[0]))
        left -= basis[:, n] * float(coefficients[-1])
    return [f"{coefficient!s}f" for coefficient in coefficients]


def for_double(fit: Fit) -> list[str]:
    """Interpolates where the variable has its Chebyshev nodes, which costs less than a bit."""
    low, high = (fit.variable(mp.mpf(end)) for end in (fit.low, fit.high))
    is_squared = fit.variable(2) == 4
    nodes = [(low + high + (high - low) * mp.cospi((n + 0.5) / mp.mpf(fit.terms))) / 2 for n in range(fit.terms)]
    points = [(mp.sqrt(node) if is_squared else node - fit.variable(0)) or mp.mpf(2) ** -60 for node in nodes]
    powers = mp.matrix([[fit.variable(x) ** n for n in range(fit.terms)] for x in points])
    values = mp.matrix([(fit.exact(x) - fit.start(x)) / fit.factor(x) for x in points])
    return [repr(float(coefficient)) for coefficient in mp.lu_solve(powers, values)]


def main(format: str) -> None:
    mp.mp.prec = 300
    print(f"// The coefficients for `{format}`, as `fit.py {format}` prints them.\n")
    for fit in fits(format == "double"):
        terms = ", ".join(for_double(fit) if format == "double" else for_float(fit))
        print(" \\\n".join(textwrap.wrap(f"#define {fit.name.upper()}_TERMS {terms}", 116, subsequent_indent="    ")))


if __name__ == "__main__":
    if sys.argv[1:] not in (["float"], ["double"]):
        sys.exit("usage: fit.py float|double")
    main(sys.argv[1])
