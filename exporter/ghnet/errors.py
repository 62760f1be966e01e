"""The error that users see."""


class GhnetError(Exception):
    """A failure that the user can act on. The message gives the cause and the next step."""


class Busy(GhnetError):
    """Another command is writing to the workspace. Trying again later will do."""
