from decimal import Decimal

from orprogram.llm.types import Usage

# Anthropic's standard shares of the input price, with the five-minute cache. Some models read for less.
CACHE_READ = Decimal("0.1")
CACHE_WRITE = Decimal("1.25")


def cost(usage: Usage, input_price: Decimal, output_price: Decimal) -> Decimal | None:
    """From the prices of a million tokens. With neither price it is unknown, not free."""
    if not (input_price or output_price):
        return None
    inputs = usage.input + usage.cache_read * CACHE_READ + usage.cache_write * CACHE_WRITE
    # Rounded here, because the databases round a half differently.
    return round((inputs * input_price + usage.output * output_price) / 1_000_000, 6)
