"""The one exception that users are meant to see."""


class ReviewdbError(Exception):
    """A mistake that the user can mend. The message is one line, and names the cause and the fix."""
