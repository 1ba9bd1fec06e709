import sys
from pathlib import Path

import pytest

PYTHONS = [sys.executable, *sorted(Path.home().glob(".pyenv/versions/3.*/bin/python"))]


@pytest.fixture(params=PYTHONS, ids=lambda python: Path(python).parts[-3])
def python(request):
    """Each release of Python that is at hand."""
    return request.param
