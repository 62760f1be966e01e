"""Why a file lands nothing."""


class UnreadableFile(Exception):
    """The message completes the sentence "It was not loaded: ..."."""


class TruncatedFile(UnreadableFile):
    pass


class MissingHour(UnreadableFile):
    pass


class BrokenBody(UnreadableFile):
    """The server said yes, and then sent a web page, cut the connection or all but stopped."""


class ServerFault(UnreadableFile):
    pass


class NotEvents(UnreadableFile):
    """The file is sound, but plainly holds something else, such as a list of repositories."""
