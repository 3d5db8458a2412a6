"""`lmcore app`: hands over to Streamlit."""

import os
import runpy
import sys

import click

from lmcore.paths import HOME


@click.command(context_settings={"ignore_unknown_options": True})
@click.option(
    "--course",
    metavar="FOLDER",
    help="Add a folder of texts, vectors, questions and lessons. Or set LMCORE_COURSE.",
)
@click.option(
    "--memory",
    metavar="GB",
    help="The server's memory budget: by default, half the machine's. Or set LMCORE_MEMORY.",
)
@click.argument("streamlit_flags", nargs=-1, type=click.UNPROCESSED)
def app(course: str | None, memory: str | None, streamlit_flags: tuple[str, ...]) -> None:
    """Open the lab in a browser. Takes the flags of `streamlit run`, such as --server.port."""
    given = {"LMCORE_COURSE": course, "LMCORE_MEMORY": memory}
    os.environ.update({name: value for name, value in given.items() if value})
    # As `python -m streamlit` would, but in this process, so that ending it ends the server.
    sys.argv = ["streamlit", "run", str(HOME / "app.py"), *streamlit_flags]
    runpy.run_module("streamlit", run_name="__main__")
