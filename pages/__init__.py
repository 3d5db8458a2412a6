"""The app's pages. They lay things out, in screen order; `lmcore` does the computing."""
