"""A seeded source of choices."""

import random


class Chance(random.Random):
    def odds(self, percent):
        return self.random() * 100 < percent

    def one(self, *options):
        """Of those that are not empty, so that `words * allowed` offers them where they fit."""
        return self.choice([option for option in options if option] or [""])

    def maybe(self, percent, words):
        return words if self.odds(percent) else ""

    def some(self, **keys):
        """Each key is (percent, value), and is kept that often."""
        return {key: value for key, (percent, value) in keys.items() if self.odds(percent)}

    def by_seat(self, least, most):
        values = [self.randint(least, most) for _ in range(self.randint(1, 3))]
        return values if len(values) > 1 else values[0]
