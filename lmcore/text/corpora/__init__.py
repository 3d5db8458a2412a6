"""The texts that are known by name: the samples and the library."""
