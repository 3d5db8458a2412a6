"""From a corpus to trained matrices. Read `kernel` first, then `trainer`."""
