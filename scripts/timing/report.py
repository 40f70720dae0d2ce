"""The table of costs, and what stands out in it."""

from collections.abc import Iterator

from .measuring import Cost, Row

# A ratio from here on is a gap, or growth that is more than linear.
NOTABLE = 1.5
# Smaller differences are noise.
LEAST_SECONDS = 0.05
LEAST_BYTES = 4 << 20

HEADING = (
    f"{'case':28}{'interface':11}{'small':>17}{'large':>17}{'ten times that':>17}"
    f"{'/ fastest':>11}{'/ solve':>9}\n"
    f"{'':39}The ratios are of the largest input's time, less the smallest's."
)


def line(row: Row) -> str:
    start = f"{row.case.name:28}{row.interface:11}"
    if not row.costs:
        return f"{start}refused: {row.refusal[:100]}"
    costs = "".join(f"{own.seconds:7.3f} s {own.bytes / 1e6:4.0f} MB" for own in row.costs)
    fastest, plain = (f"{row.bulk / own:.2f}" if own else "" for own in (row.fastest, row.plain))
    return f"{start}{costs:51}{fastest:>11}{plain:>9}".rstrip()


def ranked(title: str, found: list[tuple[float, Row, str]]) -> str:
    found = sorted((own for own in found if own[0] >= NOTABLE), key=lambda own: -own[0])
    lines = [f"{ratio:8.1f}  {row.case.name} ({row.interface}){rest}" for ratio, row, rest in found]
    return "\n".join(["", title, *(lines or ["    none"])])


def gaps(rows: list[Row]) -> str:
    rows = [row for row in rows if row.costs and row.bulk >= LEAST_SECONDS]
    behind = [(row.bulk / row.fastest, row, "") for row in rows if row.fastest]
    dearer = [(row.bulk / row.plain, row, "") for row in rows if row.plain]
    return "\n".join(
        [
            ranked("Times as slow as the fastest interface:", behind),
            ranked("Times as slow as the plain solve:", dearer),
        ]
    )


def growth(rows: list[Row]) -> str:
    found = [own for row in rows if len(row.costs) == 3 for own in excesses(row)]
    return ranked("Times the growth of the input, from the large one to the largest:", found)


def excesses(row: Row) -> Iterator[tuple[float, Row, str]]:
    """What all three inputs cost alike does not count."""
    small, large, largest = row.costs
    first, second, third = (own.amount for own in row.case.inputs)
    grown = (third - first) / (second - first)

    def added(cost: Cost) -> tuple[float, float]:
        seconds, memory = cost.seconds - small.seconds, cost.bytes - small.bytes
        return max(seconds, LEAST_SECONDS), max(memory, LEAST_BYTES)

    for name, before, after in zip(("time", "memory"), added(large), added(largest), strict=True):
        yield after / before / grown, row, f": {name}"
