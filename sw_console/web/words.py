"""The words of the page's own controls. The host sends them in the reader's language."""

from sw_console.i18n.translate import _


def page_words() -> dict[str, str]:
    return {
        "yourTurn": _("Your turn"),
        "offline": _("The host is not answering. This screen comes back by itself when it does."),
        "log": _("Log"),
        "dice": _("Dice"),
        "earlier": _("Earlier"),
        "menu": _("Menu"),
        "close": _("Close"),
        "back": _("Back"),
        "confirm": _("Confirm"),
        "send": _("Send"),
        "search": _("Search"),
        "nothingFits": _("Nothing fits."),
        "command": _("Command"),
        "chat": _("Chat"),
        "message": _("Write a message"),
        "everybody": _("Everybody"),
        "to": _("Who reads it"),
        "answer": _("Answer"),
        "actions": _("Actions"),
        "showAll": _("Show all"),
        "zoomIn": _("Zoom in"),
        "zoomOut": _("Zoom out"),
        "fit": _("Show every figure"),
        "ping": _("Show everybody this square"),
        "mapHelp": _("The arrow keys move the cursor, and enter confirms."),
        "theme": _("Light or dark"),
        "yourName": _("Your name"),
        "chooseSeat": _("Choose a seat"),
        "ask": _("Ask the GM"),
        "waiting": _("Waiting for the GM to let you in…"),
        "tryAgain": _("Try again"),
    }
