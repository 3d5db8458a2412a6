"""Using the word2vec page, and reading it, as a user would."""

import json
import time

from tests.pages.smoothing import figure


def runs(app):
    return app.session_state["word2vec runs"]


def run_of(app):
    return runs(app).current.run


def press(app, label):
    next(button for button in app.button if button.label.startswith(label)).click().run()
    assert not app.exception
    return app


def train(app):
    app.button(key="play").click().run()
    deadline = time.monotonic() + 120
    while runs(app).phase == "training":
        assert time.monotonic() < deadline
        time.sleep(0.02)
    assert not app.run().exception
    return app


def choose(app, **values):
    """Set controls, wherever they are."""
    for key, value in values.items():
        app.session_state["choices"].put(key, str(value))
    assert not app.run().exception
    return app


def upload(app, label, *files):
    box = next(box for box in app.file_uploader if box.label.startswith(label))
    given = [(name, content, "text/plain") for name, content in files]
    box.set_value(given if box.proto.multiple_files else given[0])
    assert not app.run().exception
    return app


def said(app):
    kinds = (app.markdown, app.caption, app.info, app.error, app.latex)
    return " ".join(element.value for kind in kinds for element in kind)


def chart(app, name):
    (found,) = (chart for chart in app.get("echarts_chart") if name in chart.proto.alt)
    return json.loads(found.proto.spec)


def listing(app, name):
    """Each row of a plain table, by its headings."""
    headings, *rows = ([cell.text for cell in row] for row in figure(app, name).iter("tr"))
    return [dict(zip(headings, row, strict=True)) for row in rows]
