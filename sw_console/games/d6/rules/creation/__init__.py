"""Making characters (pp23-26, pp370-371). It reads the compendium, so import it late."""
