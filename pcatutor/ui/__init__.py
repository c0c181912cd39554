"""What all of the course's widgets share: the card they sit in, its styles, and file transfers."""

from pcatutor.ui.card import WHOLE_LABEL, Card, button, dropdown, row, set_class
from pcatutor.ui.download import Download
from pcatutor.ui.upload import Upload

__all__ = ["WHOLE_LABEL", "Card", "Download", "Upload", "button", "dropdown", "row", "set_class"]
