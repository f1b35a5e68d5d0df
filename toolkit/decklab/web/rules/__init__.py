"""The Rules area: plain choices, changing a file of rules, and what a change does to games."""
