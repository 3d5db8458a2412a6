"""`lmcore app`: hands over to Streamlit."""

import runpy
import sys

import click

from lmcore.paths import HOME


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("streamlit_flags", nargs=-1, type=click.UNPROCESSED)
def app(streamlit_flags: tuple[str, ...]) -> None:
    """Open the lab in a browser. Takes the flags of `streamlit run`, such as --server.port."""
    # As `python -m streamlit` would, but in this process, so that ending it ends the server.
    sys.argv = ["streamlit", "run", str(HOME / "app.py"), *streamlit_flags]
    runpy.run_module("streamlit", run_name="__main__")
