"""Trafalgar's translation domain: a catalogue entry in the context `trafalgar` comes before the ordinary one."""

from sw_console.i18n.translate import Domain

_DOMAIN = Domain("trafalgar")
_, pgettext, ngettext, render_phrase = _DOMAIN.gettext, _DOMAIN.pgettext, _DOMAIN.ngettext, _DOMAIN.render_phrase
