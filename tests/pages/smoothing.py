"""Reading the smoothing page's figures, as a user would."""

import json

from lxml import html


def figures(app):
    """Each table figure's markup, by its name."""
    data = (json.loads(figure.proto.json) for figure in app.get("bidi_component"))
    return {figure["alt"]: html.fromstring(figure["html"]) for figure in data}


def figure(app, name):
    (markup,) = (markup for alt, markup in figures(app).items() if name in alt)
    return markup


def bars(app, name="perplexity, best first"):
    return {row.get("data-name"): row[2].text for row in figure(app, name).iter("tr")}


def tables(app, name="Heatmaps"):
    """Matrix -> row -> column -> the printed text."""
    found = {}
    for section in figure(app, name).iter("section"):
        headings, *rows = ([cell.text_content() for cell in row] for row in section.iter("tr"))
        found[section.get("data-name")] = {
            row[0]: dict(zip(headings[1:], row[1:], strict=False)) for row in rows
        }
    return found


def table(app, name):
    (only,) = tables(app, name).values()
    return only


def plots(app):
    return [json.loads(chart.proto.spec) for chart in app.get("echarts_chart")]


def words(app):
    return " ".join(element.value for element in [*app.markdown, *app.caption])


def open_drawer(app, label):
    next(button for button in app.button if button.label.startswith(label)).click().run()
