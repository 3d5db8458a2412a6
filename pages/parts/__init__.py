"""The controls, session state and caches that the pages share."""
