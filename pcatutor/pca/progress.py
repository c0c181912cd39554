"""A progress bar for the loops that refit many times."""

from collections.abc import Iterable

QUIET_SECONDS = 5


def counting(rounds: int, activity: str) -> Iterable[int]:
    """Like range(rounds), but it shows its progress if it is still running after a few seconds."""
    from tqdm import tqdm

    return tqdm(range(rounds), desc=activity, unit="fit", delay=QUIET_SECONDS, leave=False)
