import pytest

from tests.assignments.classroom import Classroom


@pytest.fixture
def room(tmp_path):
    return Classroom(tmp_path)
