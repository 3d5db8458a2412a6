"""The server answers at once, and loads what the pages need while the browser is loading too."""

import threading
from importlib import import_module

FIRST_PAGE_SECONDS = 4  # how long the kernel waits for the first page to be served

page_served = threading.Event()
_loading = threading.Lock()


def load_libraries() -> None:
    """Each run waits for this: Plotly would crash on a half-imported pandas."""
    with _loading:
        import pyarrow

        # Arrow then shares numpy's allocator, and `release_unused` hands back what either frees.
        pyarrow.set_memory_pool(pyarrow.system_memory_pool())
        import_module("pandas")
        import_module("pages.parts.corpus_choice")


def prepare_everything() -> None:
    load_libraries()
    import_module("lmcore.text").load_sample("toy")  # The first text unpacks chardet's tables.
    page_served.wait(FIRST_PAGE_SECONDS)  # Compiling would compete with it for the GIL.
    import_module("lmcore.word2vec").warm_up()
