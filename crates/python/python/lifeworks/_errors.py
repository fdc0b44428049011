"""What can go wrong."""


class Error(Exception):
    """The base of this package's exceptions. Files that cannot be written raise `OSError`."""

    __module__ = "lifeworks"


class InputError(Error, ValueError):
    """A pattern, a rule or a setting is bad. The command ends with status 2 for these."""

    __module__ = "lifeworks"


class LimitError(Error):
    """A limit on size or memory was reached. The command ends with status 3 for these."""

    __module__ = "lifeworks"


class ClusterError(Error):
    """A Dask cluster cannot be reached, or cannot run the soups. What was committed to a database is safe."""

    __module__ = "lifeworks"


class Note(UserWarning):
    """A choice that was made for you, or something that was left out. The command prints these as notes."""

    __module__ = "lifeworks"
