"""Sweeps of whole games are split between every run and `python scripts/test -m long`."""

import pytest


def mostly_long(cases, every):
    """The first case, and then one in `every`, is in every run."""
    return [
        pytest.param(case, marks=[pytest.mark.long] if number % every else [])
        for number, case in enumerate(cases)
    ]
