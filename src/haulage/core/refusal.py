"""The one way in which Haulage says no."""


class Refusal(ValueError):
    """A move, a file or a request that cannot be accepted, and why, in a player's words."""

    def __init__(self, reason: str, rule: str | None = None) -> None:
        super().__init__(reason, rule)
        self.reason = reason
        self.rule = rule

    def __str__(self) -> str:
        return f"{self.reason} (rule {self.rule})" if self.rule else self.reason
