"""The codes by which data vendors write an exchange in a ticker."""

US_EXCHANGE = "XNYS"

# exchange_calendars name: (Yahoo and Reuters suffixes, Bloomberg codes, other names).
# Venues that share a trading calendar share a row.
CODES_BY_EXCHANGE = {
    US_EXCHANGE: (
        "US N O OQ K P PK OB",
        "US UN UW UQ UR UA UP",
        "NYSE NASDAQ NASDAQGS NASDAQGM NASDAQCM XNAS AMEX XASE NYSEAMERICAN NYSEMKT NYSEARCA ARCA "
        "ARCX BATS CBOE OTC OTCMKTS OTCPK OTCQB OTCQX",
    ),
    "ASEX": ("AT", "GA", "ATHEX"),
    "BVMF": ("SA", "BZ", "BOVESPA BMFBOVESPA"),
    "XAMS": ("AS", "NA", "AMS"),
    "XASX": ("AX AU", "AU", "ASX"),
    "XBKK": ("BK", "TB", "BKK SET"),
    "XBOM": ("NS BO", "IN IS IB", "NSE BSE BOM XNSE"),
    "XBRU": ("BR", "BB", "EBR"),
    "XBUD": ("BD BU", "HB", ""),
    "XBUE": ("BA", "AR", "BCBA"),
    "XCSE": ("CO", "DC", "CPH OMXCOP"),
    "XDFM": ("AE DU", "DB", "DFM"),
    "XDUB": ("IR I", "ID", ""),
    "XETR": ("DE", "GY GR", "ETR XETRA"),
    "XFRA": ("F", "GF", "FRA FWB"),
    "XHEL": ("HE", "FH", "HEL OMXHEX"),
    "XHKG": ("HK", "HK", "HK HKG HKEX SEHK"),
    "XICE": ("IC", "IR", ""),
    "XIDX": ("JK", "IJ", "IDX"),
    "XIST": ("IS", "TI", "IST BIST"),
    "XJSE": ("JO J", "SJ", "JSE"),
    "XKLS": ("KL", "MK", "KLSE"),
    "XKRX": ("KS KQ", "KS KP", "KRX KOSDAQ"),
    "XLIS": ("LS", "PL", "ELI"),
    "XLON": ("L IL UK LN", "LN", "LON LSE"),
    "XMAD": ("MC", "SM", "BME"),
    "XMEX": ("MX", "MM", "BMV"),
    "XMIL": ("MI", "IM", "BIT MIL"),
    "XMOS": ("ME MM", "RM", "MCX MOEX"),
    "XNZE": ("NZ", "NZ", "NZE NZX"),
    "XOSL": ("OL", "NO", "OSL"),
    "XPAR": ("PA", "FP", "EPA"),
    "XPHS": ("PS", "PM", "PSE"),
    "XPRA": ("PR", "CP", ""),
    "XSAU": ("SR", "AB", "TADAWUL"),
    "XSES": ("SI", "SP", "SGX"),
    "XSGO": ("SN", "CI", ""),
    "XSHG": ("SS SH SZ", "CH CG CS", "SH SZ SHA SHE SSE SZSE XSHE"),
    "XSTO": ("ST", "SS", "STO OMXSTO"),
    "XSWX": ("SW S VX", "SW SE", "SWX SIX VTX"),
    "XTAE": ("TA", "IT", "TLV TASE"),
    "XTAI": ("TW TWO", "TT", "TPE TWSE"),
    "XTKS": ("T JP", "JP JT", "TYO"),
    "XTSE": ("TO V CN NE", "CN CT", "TSX TSXV CVE"),
    "XWAR": ("WA", "PW", "WSE GPW"),
    "XWBO": ("VI", "AV", "VIE"),
}


def _index_codes(position: int) -> dict[str, str]:
    rows = CODES_BY_EXCHANGE.items()
    return {code: exchange for exchange, codes in rows for code in codes[position].split()}


EXCHANGE_BY_NAME = _index_codes(2) | {exchange: exchange for exchange in CODES_BY_EXCHANGE}
EXCHANGE_BY_SUFFIX = EXCHANGE_BY_NAME | _index_codes(0)
EXCHANGE_BY_BLOOMBERG_CODE = _index_codes(1)
