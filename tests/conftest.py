"""What tests need from outside the project. Where it is missing they skip; in CI a skip fails."""

import json
import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("lab", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("lab")


@pytest.fixture(scope="session")
def data():
    """The folder of other people's texts and reference figures: see docs/development.md."""
    if not os.environ.get("LMCORE_DATA"):
        pytest.skip("LMCORE_DATA does not name a folder of reference data")
    return Path(os.environ["LMCORE_DATA"]).resolve()


@pytest.fixture(scope="session")
def expected(data):
    return json.loads((data / "expected.json").read_text(encoding="utf-8"))


def _fail_a_skip_in_ci(report):
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"Nothing may be skipped in CI: {report.longrepr}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _fail_a_skip_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _fail_a_skip_in_ci((yield))
