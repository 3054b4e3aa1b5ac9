"""Monopoly's translation domain: a catalogue entry in the context `monopoly` comes before the ordinary one."""

from sw_console.i18n.translate import Domain

_DOMAIN = Domain("monopoly")
_, pgettext, ngettext, render_phrase = _DOMAIN.gettext, _DOMAIN.pgettext, _DOMAIN.ngettext, _DOMAIN.render_phrase
