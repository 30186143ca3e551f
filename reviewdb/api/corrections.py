"""The user's corrections of labels."""

from reviewdb.api.base import Base


class Corrections(Base):
    """Its methods are to come."""
