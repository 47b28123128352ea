"""The values of a table's cells as JSON values."""

from base64 import b64encode
from datetime import date, time
from math import isfinite
from typing import Any


def json_value(value: object) -> Any:
    """Dates are in ISO 8601 and bytes in Base64. NaN, pandas' missing value, is null."""
    match value:
        case float():
            return value if isfinite(value) else None
        case None | str() | int():
            return value
        case list() | tuple():
            return [json_value(item) for item in value]
        case dict():
            return {str(key): json_value(item) for key, item in value.items()}
        case date() | time():
            return value.isoformat()
        case bytes():
            return b64encode(value).decode()
    return str(value)
