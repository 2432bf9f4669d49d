"""How large a table may be. Each limit is checked before the memory is taken."""

MOST_BYTES = 256_000_000
MOST_CELLS = 50_000_000
MOST_WORKBOOK_CELLS = 5_000_000
MOST_COLUMNS = 50_000


def check(size: int, most: int, what: str) -> None:
    """Raise if the file has more than `most` of something."""
    if size > most:
        raise ValueError(
            f"The file has {size:,} {what}, and the limit is {most:,}. Save a part of it."
        )
