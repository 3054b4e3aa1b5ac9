"""The book's skills, species, archetypes, equipment and combatants as data. Start at `catalog.Compendium`."""
