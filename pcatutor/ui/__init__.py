"""What all of the course's widgets share: the card they sit in, its styles, and file downloads."""

from pcatutor.ui.card import Card, button, row
from pcatutor.ui.download import Download

__all__ = ["Card", "Download", "button", "row"]
