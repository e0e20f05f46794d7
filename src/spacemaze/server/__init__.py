"""The routes, the pushes and the limits, and the workers that run bots and clocks."""
