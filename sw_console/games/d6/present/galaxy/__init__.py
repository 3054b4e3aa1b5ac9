"""The galaxy map, and the forms for journeys, the ship and money."""
