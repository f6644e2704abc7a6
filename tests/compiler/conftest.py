import pytest


@pytest.fixture(autouse=True)
def show_faults_of_the_compiler(monkeypatch):
    """Otherwise a problem that it fails on would run in Python, and the test would pass."""
    monkeypatch.setenv("FEWEST_DEBUG", "1")
