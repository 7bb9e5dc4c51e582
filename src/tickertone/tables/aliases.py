"""The column names of each role, for each kind of table.

Semicolons separate ranks, the preferred first. Commas separate names of equal rank: a table with
two of them is ambiguous. Beside a `label`, for example, a `score` may be a grade or a confidence.
Case, spaces and punctuation are ignored, so `stocks name` also matches the path `stocks.name`.
"""

TICKERS = (
    "ticker; cashtag; symbol; stock symbol, stock ticker; ticker symbol; trading symbol; "
    "stock code; ric; tic"
)
TICKER_LISTS = (
    "tickers; symbols; cashtags; related tickers; stock symbols; stocks; stocks name; "
    "stocks symbol; symbols symbol; entities symbol; ticker sentiment ticker"
)

ALIASES = {
    # Headlines, with or without labels or predictions.
    "news": {
        "id": "id",
        "headline": "title, headline; sentence; text; spans; headlines, news title; "
        "article title, headline text; news, tweet; body; input",
        "company": "company; target, entity; company name, entity name; name; "
        f"{TICKERS}; stock; related; {TICKER_LISTS}; companies; meta company, metadata company; "
        "meta ticker, metadata ticker",
        "ticker": TICKERS,
        "aliases": "aliases",
        "score": "sentiment score; sentiment, score, label; ticker sentiment score; "
        "sentiment label, labels, polarity; accept; output; "
        "responses sentiment value, responses label value, sentiment responses, label responses",
        "date": "datetime, timestamp, published; date; published at, time published, pub date, "
        "published date, publish date, published utc; time; created at; created utc; created; "
        "version created; first created; seen date; publication date; date published; "
        "published on; publish time; provider publish time; release date; post date",
        "prediction": "prediction",
    },
    "watchlist": {
        "name": "name; company name; company; security; security name; issuer; issuer name; "
        "names; companies; name of company; long name; short name; title; holding; constituent; "
        "stock name; conm; comnam",
        "ticker": f"{TICKERS}; tickers; symbols; act symbol; nasdaq symbol; tckr symb; epic; "
        "tidm; code; stock",
        "aliases": "aliases; alias; other names; also known as; aka; synonyms; entity",
        "issuer_id": "cik; cik str; lei; gvkey; permco; issuer id",
    },
    "prices": {
        "date": "date; trade date; trading day; trading date; day; data; datum; datetime; "
        "timestamp; time; data date; dly cal dt; trad dt; date1; price date; t",
        "ticker": f"{TICKERS}; tckr symb; code; stock; instrument; sc code",
        "name": "company; company name; name; security; conm; comnam",
        "adjusted_close": "adj close; adjusted close; close adj; adjusted; adj price; "
        "adjusted price",
        "close": "close; close last; close price; closing price; closing; zamkniecie; px last; "
        "cls pric; prccd; prc; dly prc; last; last price; price; c",
        "adjustment_factor": "ajexdi; cfacpr; dly cum fac pr",  # the close is divided by it
        "series": "series; scty srs",  # the NSE's class of security, such as EQ
    },
}
