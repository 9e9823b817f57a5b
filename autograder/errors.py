"""The one exception that the command line shows without a traceback."""


class CentroidError(Exception):
    """Bad input or a wrong state. The message names the file, the cause and the next step."""
