"""The user's own settings, in the console's menu."""

from sw_console.ui.extra import Extra


class Preferences(Extra):
    pass
