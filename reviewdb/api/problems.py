"""What is wrong, and whether it is new."""

from reviewdb.api.base import Base


class Problems(Base):
    """Its methods are to come."""
