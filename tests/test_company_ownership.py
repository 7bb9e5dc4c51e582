"""Which listings are one company, and which company an ambiguous name or ticker belongs to."""

import pytest

from tickertone.companies.companies import Company
from tickertone.companies.issuers import Listing, merge_listings
from tickertone.companies.matcher import MAX_SHORT_LIST_LENGTH
from tickertone.prediction.watching import Watchlist

FILLER = [Company(f"Filler{index} Ltd") for index in range(MAX_SHORT_LIST_LENGTH)]


def parse_listings(text):
    """Parse `name=ticker` or `name=ticker=issuer_id` items, separated by semicolons."""
    items = [item.strip().split("=") for item in text.split(";")]
    return [Listing(Company(name, ticker), *issuer_id) for name, ticker, *issuer_id in items]


def find_tickers(listings, headline, filler=()):
    watchlist = Watchlist([*merge_listings(parse_listings(listings)), *filler])
    return " ".join(watchlist.rows([headline])["ticker"])


@pytest.mark.parametrize(
    ("listings", "expected"),
    [
        ("First Quay Bancorp=FQB; First Quay Bancorp=FQNC", "FQB FQNC"),
        ("First Quay Bancorp=FQB; First Quay Bancorp=FQNC.O", "FQB FQNC.O"),
        ("Quay Bank Corp /MI/=QBCP; Quay Bank Corp=QUAB", "QBCP QUAB"),
        ("Varnok & Co.=VRK; Varnok KGaA=VRK.DE", "VRK VRK.DE"),
        ("Ostra Inc=OST=1; Ostra Inc=OSTB=2", "OST OSTB"),
        ("Ostra Inc=OST; Brill PLC=OST", "OST OST"),
        ("Ostra Fund=OSF=1; Brill Fund=BRF=1", "OSF BRF"),
        ("Ostra Inc=ZZB=001; Ostra Inc=OST=1", "OST"),
        ("Ostra Inc=OST-PA; Ostra Inc=OSTW; Ostra Inc=OST", "OST"),
        ("Ostra Inc=OSTRA; Ostra Inc=OSTRK", "OSTRA"),
        ("Ostra SA=OSTRF=1; Ostra SA=OSR=1", "OSR"),
        ("Ostra (Class A)=OSTRL; Ostra (Class C)=OSTR", "OSTRL"),
        ("Ostra (Class B)=BOS; Ostra (Class A)=OST", "OST"),
        ("Kaido Motor Corp=KM; Kaido Motor Corp=7203.T", "KM"),
        ("Brill Water Inc.=BRW; Brill Water=BRW; Brill Water Holdings=BRW", "BRW"),
        ("Ostra=; Ostra PLC=OST", "OST"),
    ],
)
def test_listings_merge_only_when_they_are_one_issuer(listings, expected):
    assert " ".join(x.ticker for x in merge_listings(parse_listings(listings))) == expected


NAMESAKES = "First Quay Bancorp=FQB; First Quay Bancorp=FQNC; Varnok & Co.=VRK; Varnok KGaA=VKKGY"
AMPERSANDS = "J&J Snack Foods Corp=JJSF; Johnson & Johnson=JNJ; Corvan Rivet & Machine=CVR"
INITIALS = "Union Bank of Varesh=UBVN; UBV Life Insurance Company Ltd.=UBVLIFE"
FUND_BRANDS = "Fidelity National Information Services=FIS; Hartford (The)=HIG; Kellan Inc=KLN"
SHARED_SYMBOLS = "Ostra PLC=OST.L; Orvane Inc=OST; HQ Inc=HQI; Hale & Quill=HQ; Brill Co=HQI-PB"


@pytest.mark.parametrize("filler", [[], FILLER], ids=["short list", "long list"])
@pytest.mark.parametrize(
    ("listings", "headline", "expected"),
    [
        (NAMESAKES, "$FQB soars", "FQB"),
        (NAMESAKES, "First Quay Bancorp (FQNC) plunges", "FQNC"),
        (NAMESAKES, "First Quay Bancorp plunges", ""),
        (NAMESAKES, "Varnok cuts outlook", "VRK"),
        (NAMESAKES, "Varnok KGaA cuts outlook", "VKKGY"),
        (AMPERSANDS, "J&J raises sales outlook", "JNJ"),
        (AMPERSANDS, "J&J Snack Foods raises sales outlook", "JJSF"),
        (AMPERSANDS, "CRM vs. Ostra", ""),
        ("J&J Snack Foods Corp=JJSF", "J&J raises sales outlook", ""),
        ("Johnson & Johnson=JNJ", "J&J Snack Foods raises sales outlook", ""),
        ("Johnson & Johnson=JNJ", "J&J Buys Medical Device Maker", "JNJ"),
        (INITIALS, "UBV shares fall as bad loans rise", ""),
        (INITIALS, "UBV Life premiums jump", "UBVLIFE"),
        (FUND_BRANDS, "Fidelity launches a bitcoin product", ""),
        (FUND_BRANDS, "Fidelity National beats estimates", "FIS"),
        (FUND_BRANDS, "Hartford Core Equity Fund Q1 2025 Commentary", ""),
        (FUND_BRANDS, "Storm closes schools in Hartford", ""),
        (FUND_BRANDS, "The Hartford Announces Results", "HIG"),
        (FUND_BRANDS, "Kellan Growth And Income ETF Q4 2024 Review", ""),
        (FUND_BRANDS, "Kellan Moss LLP Notifies Investors", ""),
        (FUND_BRANDS, "Kellan Debuts Bond ETF", "KLN"),
        (FUND_BRANDS, "Kellan To Fund New Plant", "KLN"),
        (SHARED_SYMBOLS, "$OST gains", "OST"),
        (SHARED_SYMBOLS, "Buy (LON:OST) now", "OST.L"),
        (SHARED_SYMBOLS, "Ostra (OST) gains", "OST.L"),
        (SHARED_SYMBOLS, "HQ beats estimates", "HQI"),
        (SHARED_SYMBOLS, "$HQ beats estimates", "HQ"),
        (SHARED_SYMBOLS, "$HQI beats estimates", "HQI"),
        ("Kaido Ltd=00871.HK", "Buy 0871.HK (0871.HK)", "00871.HK"),
        ("Velcor PLC=VLCR", "Should I Buy VELC Or Wait?", ""),
        ("Palo Verde Networks=PVN", "He sold his Palo Verde Home", ""),
        ("Northern=NRN", "Northern California wildfires spread", ""),
        ("Report Class B=RPTB", "Report: Fed holds rates", ""),
        ("Quantum Computing Inc.=QUBT", "2 Top Quantum Computing Stocks To Buy", ""),
        ("Quantum Computing Inc.=QUBT", "Quantum Computing Inc. Wins Order", "QUBT"),
        ("H&E Equipment Services=HEES", "Why He Sold", ""),
        ("GMS Inc=GMS", "GM's new plant opens", ""),
    ],
)
def test_an_ambiguous_name_goes_to_its_evident_owner_or_to_nobody(
    listings, headline, expected, filler
):
    assert find_tickers(listings, headline, filler) == expected


@pytest.mark.parametrize(
    ("headline", "expected"),
    [
        ("Strike upends RTO plans", ""),
        ("RTO stock falls", "RTO"),
        ("RTO vs. ABC: which is cheaper?", "RTO"),
        ("Big order for IQM", "IQM"),
        ("The Liberty phone is made in America", ""),
        ("Liberty beats estimates", "LBRT"),
    ],
)
def test_a_long_list_needs_evidence_for_an_acronym_or_a_homonym(headline, expected):
    listings = "Rentovil Plc=RTO; Inland Quay Machines=IQM; Liberty Energy=LBRT"
    assert find_tickers(listings, headline, FILLER) == expected
