"""Language Model Lab. Start it with `streamlit run app.py`, or `lmcore app`."""

import streamlit as st
from starlette.middleware import Middleware

from pages.server import startup
from pages.server.upload_gate import UploadGate


def main() -> None:
    startup.load_libraries()
    # Not at the top: the server would have to load numpy and Arrow before it could answer.
    from pages.parts import frame

    frame.show()


startup.check_options()
# Without st.App, a deep link that is a server's first visit would skip this file.
app = st.App(main, lifespan=startup.lifespan, middleware=[Middleware(UploadGate)])
