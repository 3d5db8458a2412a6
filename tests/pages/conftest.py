from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest


@pytest.fixture
def open_page():
    """Open a page in a new session, as a link with these query parameters would."""

    def open_link(page, **query):
        app = AppTest.from_file(Path(__file__).with_name("entry.py"), default_timeout=120)
        app.query_params.update({key: str(value) for key, value in query.items()})
        app.switch_page(f"../../pages/{page}.py").run()
        assert not app.exception
        return app

    return open_link
