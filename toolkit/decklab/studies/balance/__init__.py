"""The balance report: its matchups, experiments on cards and rules, and the findings."""
