"""Keeping passwords out of what is shown and stored."""

import re

LOGIN = re.compile(r"(?<=://)[^\s/?#]+@")
SECRET_PARAMETER = re.compile(r"(?i)([?&;]\w*(?:password|passwd|pwd|token|secret|key)=)[^\s&;'\"]+")


def without_credentials(text: str) -> str:
    """
    >>> without_credentials("No answer from https://ann:p@ss@host/api?password=x&page=2")
    'No answer from https://host/api?password=***&page=2'
    """
    return SECRET_PARAMETER.sub(r"\1***", LOGIN.sub("", text))
