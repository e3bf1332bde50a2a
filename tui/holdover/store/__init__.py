"""The disk: projects, lock, atomic writes, journal, index, settings and git."""
