"""Broad indexes, and funds that track them, which can represent an exchange's market."""

EUROZONE = "^STOXX50E ^STOXX"
# In order of preference.
INDEXES_BY_EXCHANGE = {
    exchange: tickers.split()
    for exchange, tickers in {
        "XNYS": "SPY ^GSPC ^SPX SPX .INX SP500 VOO IVV VTI ^IXIC QQQ ^NDX ^DJI DIA ^RUT IWM",
        "XLON": "^FTSE ^FTAS ^STOXX",
        "XETR": f"^GDAXI {EUROZONE}",
        "XFRA": f"^GDAXI {EUROZONE}",
        "XPAR": f"^FCHI {EUROZONE}",
        "XAMS": f"^AEX {EUROZONE}",
        "XBRU": f"^BFX {EUROZONE}",
        "XMAD": f"^IBEX {EUROZONE}",
        "XMIL": EUROZONE,
        "XHEL": EUROZONE,
        "XSWX": "^SSMI ^STOXX",
        "XSTO": "^OMX ^STOXX",
        "XTKS": "^N225",
        "XHKG": "^HSI",
        "XKRX": "^KS11",
        "XTAI": "^TWII",
        "XSES": "^STI",
        "XBOM": "^NSEI ^BSESN",
        "XASX": "^AXJO ^AORD",
        "XNZE": "^NZ50",
        "XTSE": "^GSPTSE",
        "BVMF": "^BVSP",
    }.items()
}
# The first exchange that lists an index is its own.
EXCHANGE_BY_INDEX = {
    ticker: exchange
    for exchange, tickers in reversed(INDEXES_BY_EXCHANGE.items())
    for ticker in tickers
}
