import os

import pytest

from tools.lab import CHROMIUM, running_lab


@pytest.fixture(scope="session")
def lab():
    if not CHROMIUM:
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up("Chromium is not on PATH. Install it, or set CHROMIUM to a browser's path, to run the browser tests.")
    with running_lab() as running:
        yield running
