"""What several commands say."""

from tilewright.core.messages import Message


def wrote(path: object) -> Message:
    return Message("wrote", "Wrote {path}", path=path)


def seed_used(seed: int | None) -> Message:
    return Message("seed_used", "Seed {seed}.", seed=seed)


def already_solved() -> Message:
    return Message("already_solved", "Already solved.")


def unsolved(status: str, reason: Message | None) -> Message:
    if status == "gave_up":
        return Message("gave_up", "Gave up: {reason}.", reason=reason)
    return Message("unsolvable", "No solution: {reason}.", reason=reason)
