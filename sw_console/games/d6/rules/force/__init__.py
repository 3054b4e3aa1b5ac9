"""The Force: powers, lightsaber combat, learning and the dark side (chapter 10)."""
