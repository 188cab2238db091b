"""`hexside new`."""


def new() -> None:
    raise NotImplementedError
