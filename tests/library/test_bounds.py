"""No multiplier can overflow, by interval bounds from the constants that generate its code."""

from tools import bounds
from tools.gen import barrett, montgomery


def test_no_step_can_overflow():
    found = bounds.all_bounds()
    assert {*barrett.bounds(), *montgomery.bounds()} < set(found)
    assert bounds.overflows(found) == []


def test_a_missing_reduction_is_found(monkeypatch):
    monkeypatch.setattr(barrett, "_shrink", lambda x: x)
    assert "inverse layer" in bounds.overflows(barrett.bounds())[0]


def test_too_small_a_prime_is_found(monkeypatch):
    monkeypatch.setattr(montgomery, "M", 8_380_417)
    assert "true product" in bounds.overflows(montgomery.bounds())[0]
