"""The game as `import` sees it."""

from sw_console.core.importing import Importer


class BattleImporter(Importer):
    pass
