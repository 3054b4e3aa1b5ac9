"""What `import` needs of a game, to turn other programs' files into the game's own."""


class Importer:
    pass
