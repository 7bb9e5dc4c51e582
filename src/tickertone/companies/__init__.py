"""Company identity, and finding companies in text. docs/watchlists.md has the matching rules.

Identity, for all code that compares companies:

- `names.normalise_name(name)` is the key of a name: without case, accents, punctuation, legal
  suffix or share class. Two issuers can have one key, so a join by name must check uniqueness.
- `tickers.parse_ticker(text)` returns the symbol, the share class and the exchange. `Ticker.key`
  identifies the listing, and `Ticker.local_key` the security within its exchange.
  `tickers.split_tickers(cell)` splits a cell that lists several.
- `words.LEGAL_FORMS` is the list of legal suffixes, and `exchanges` the table of exchange codes.
"""
