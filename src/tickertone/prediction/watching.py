"""From headlines to a row for each listed company that they name."""

from collections.abc import Sequence

import pandas as pd

from tickertone.companies.companies import Company
from tickertone.companies.matcher import Matcher

FOUND = ["company", "ticker", "mention"]


class Watchlist:
    def __init__(self, companies: Sequence[Company]) -> None:
        self.companies, self.matcher = companies, Matcher(companies)

    def rows(self, headlines: Sequence[str]) -> pd.DataFrame:
        """Indexed by the headline's place. `mention` is the first words that name the company."""
        places, rows = [], []
        for place, headline in enumerate(headlines):
            seen = set()
            for start, end, number in self.matcher.find(headline):
                if number not in seen:
                    seen.add(number)
                    company = self.companies[number]
                    places.append(place)
                    rows.append((headline, company.name, company.ticker, headline[start:end]))
        columns = ["headline", *FOUND]
        return pd.DataFrame(rows, index=pd.Index(places, dtype=int), columns=columns, dtype=object)
