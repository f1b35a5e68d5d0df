"""The few ways in which a position changes. Every rule and every card goes through these."""
