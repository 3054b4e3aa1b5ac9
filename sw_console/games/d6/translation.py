"""D6's translation domain: a catalogue entry in the context `d6` comes before the ordinary one."""

from sw_console.i18n.translate import Domain

_DOMAIN = Domain("d6")
_, pgettext, ngettext, render_phrase = _DOMAIN.gettext, _DOMAIN.pgettext, _DOMAIN.ngettext, _DOMAIN.render_phrase
