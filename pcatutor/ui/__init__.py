"""What all of the course's widgets share: the card they sit in, its styles, and file transfers."""

from pcatutor.ui.card import Card, button, row
from pcatutor.ui.download import Download
from pcatutor.ui.upload import Upload

__all__ = ["Card", "Download", "Upload", "button", "row"]
