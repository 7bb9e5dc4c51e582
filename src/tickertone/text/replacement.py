"""Replacing company names and sentiment words with one token each."""

from collections.abc import Mapping, Sequence

COMPANY, POSITIVE, NEGATIVE = "companyname", "posword", "negword"


class Replacer:
    """Replaces whole tokens from the left, the longest phrase first.

    >>> Replacer({("ostra",): COMPANY, ("ostra", "plc"): COMPANY})(["ostra", "plc", "gains"])
    ['companyname', 'gains']
    """

    def __init__(self, replacements: Mapping[tuple[str, ...], str]) -> None:
        self.by_first_token: dict[str, list[tuple[list[str], str]]] = {}
        for phrase in sorted(filter(None, replacements), key=len, reverse=True):
            options = self.by_first_token.setdefault(phrase[0], [])
            options.append((list(phrase), replacements[phrase]))

    def __call__(self, tokens: Sequence[str]) -> list[str]:
        replaced = []
        resume = 0
        for place, token in enumerate(tokens):
            if place < resume:
                continue
            for phrase, replacement in self.by_first_token.get(token, ()):
                if list(tokens[place : place + len(phrase)]) == phrase:
                    token, resume = replacement, place + len(phrase)
                    break
            replaced.append(token)
        return replaced
