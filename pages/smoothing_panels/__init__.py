"""The parts of the smoothing page. Each module draws one, with its `show`."""
