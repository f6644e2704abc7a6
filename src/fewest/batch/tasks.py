"""What a batch is made of."""

from typing import Any, TypeAlias

Task: TypeAlias = tuple[Any, dict[str, Any]]  # a problem, and options for it
