"""Reports a crash: the traceback goes to a file, and no variable is shown, as it could hold a secret."""

import tempfile
import traceback

from sw_console.i18n.translate import _


def report_crash(error: BaseException) -> str:
    """Write the traceback to a temporary file, and return the message for the user."""
    apology = _("sw-console met a fault of its own. Every command that was acknowledged is saved.")
    try:
        with tempfile.NamedTemporaryFile("w", prefix="sw-console-crash-", suffix=".txt", delete=False) as file:
            traceback.print_exception(error, file=file)
    except OSError:
        return f"{apology} ({type(error).__name__})"
    return f"{apology} {_('The details are in {file}.').format(file=file.name)}"
