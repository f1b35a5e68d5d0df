"""Users' files: bytes to the model and back."""

from typing import Any

Json = dict[str, Any]
