"""Word classes, in lowercase and without accents."""

import re

from tickertone.companies.ordinary_words import COMMON_WORDS_PATH, HOMONYMS_PATH

# Chinese and Japanese have no spaces, so each of their characters is a word.
WORD = re.compile(r"[\u3040-\u9fff]|(?:[^\W_\u3040-\u9fff]+[\u0300-\u036f]*)+")
# Scraped text may run words together, as in MarketsOstra.
WORD_IN_RUN = re.compile(rf"[A-Z][a-z]{{3,}}(?=[A-Z])|{WORD.pattern}")
# The same two, and quicker, for text that is all ASCII.
FOR_ASCII = {
    WORD: re.compile("[A-Za-z0-9]+"),
    WORD_IN_RUN: re.compile("[A-Z][a-z]{3,}+(?=[A-Z])|[A-Za-z0-9]+"),
}


def _split_words(text: str) -> frozenset[str]:
    return frozenset(text.split())


JOINERS = _split_words("and of the de for")
# The only list of legal suffixes, without dots. It includes Group, Holdings and .com, which
# headlines omit in the same way.
LEGAL_FORMS = _split_words(
    """ab ag aktiengesellschaft anonima asa berhad bhd bv co com companies company corp corporation
    cos cv gmbh groep group holding holdings inc incorporated kgaa kk limited llc llp lp ltd nv oy
    oyj pbc pcl pjsc plc psc pte pty publ pvt sa sab sarl se sociedad spa tbk"""
)
AMBIGUOUS_LEGAL_FORMS = _split_words(
    "asa com companies company groep group holding holdings limited spa"
)
# They tell sister companies apart, and none identifies a company alone.
TRADES = _split_words(
    """aerospace air airlines airways asset auto automotive aviation bancorp bancshares bank banking
    beverage biosciences brands capital cement cements chemical chemicals coffee communications
    computer consultancy consumer defence digital electric electricals electronics energy
    engineering enterprise enterprises entertainment estate finance financial foods fund funds gas
    global gold health healthcare holidays home homes hotels housing industrial industries infra
    infrastructure insurance interactive international investment investments laboratories labs
    life lines logistics management marine markets materials media medical metals mf mines mining
    mobile motor motors mutual network networks oil paper partners petroleum pharma pharmaceutical
    pharmaceuticals platforms ports power products properties property realty reit resorts
    resources retail sciences securities semiconductor semiconductors services shipping software
    solutions steel stores sugar systems tech technologies technology telecom therapeutics trust
    ventures water wholesale wireless worldwide"""
)
PLACES = _split_words(
    """africa african alabama alaska alberta america american americas amsterdam andhra arab arabia
    arctic argentina arizona arkansas asia asian athens atlanta atlantic austin australia australian
    austria baltic baltimore bangalore bangladesh basel beijing belgium bengal berlin bombay boston
    brazil brazilian britain british brooklyn brussels california cambridge canada canadian
    caribbean carolina central charlotte chennai chicago chile china chinese cincinnati city
    cleveland colombia colorado columbia connecticut cuba dakota dallas danish delaware delhi
    denmark denver detroit deutsche dubai dublin dutch east eastern egypt emirates england english
    euro europe european finland florida france francisco frankfurt french geneva georgia german
    germany goa greece greek gujarat gulf hartford hawaii hawaiian hindustan hollywood hong houston
    hungary hyderabad iceland idaho illinois india indian indiana indonesia iowa iran iraq ireland
    irish israel israeli italian italy japan japanese jersey jordan kansas karnataka kashmir
    kentucky kenya kerala kong korea korean kuwait las latam latin lisbon london los louisiana
    madras madrid maharashtra maine malaysia manchester manhattan maryland massachusetts mexican
    mexico miami michigan midwest milan minnesota mississippi missouri montana montreal moscow
    mumbai munich nashville nebraska netherlands nevada new nigeria nordic north northern norway
    norwegian ohio oklahoma ontario oregon oxford pacific pakistan panama paris pennsylvania peru
    philadelphia philippines phoenix poland polish portland portugal punjab qatar quebec rajasthan
    rio rome russia russian san saudi scotland scottish seattle seoul shanghai shenzhen singapore
    south southern spain spanish sweden swedish swiss switzerland sydney taiwan tennessee texas
    thailand tokyo toronto turkey turkish ukraine utah vancouver vegas venezuela vermont vienna
    vietnam virginia wales washington west western wisconsin wyoming york zealand zurich"""
)
GIVEN_NAMES = _split_words(
    """adam alan alex alexander andrew andy anil anthony arthur barry ben bert bill bob brian
    carl cathie charles charlie chris dan daniel dave david donald edward eli elizabeth elon eric
    frank gary george gerald greg harry henry howard jack james jamie jane janet jason jay jeff
    jennifer jerome jim joe john jon joseph ken kevin larry lee leonardo lisa louis marc marcus
    mark martin mary matt michael mike mukesh nancy nick patrick paul peter philip ralph ray
    raymond richard rob robert robin ron ryan sam sarah scott simon stanley stephen steve steven
    thomas tim tom tony walt warren william"""
)
SURNAMES = _split_words(
    """adams allen anderson baker brown campbell clark cook davis evans franklin gates hill jackson
    jacobs johnson jones king lewis miller moore morgan murphy parker reynolds roberts singh smith
    taylor thompson walker watson williams wilson wood wright young"""
)
# Indexes, public bodies and figures, days and months.
PUBLIC_NAMES = _split_words(
    """april august biden bitcoin boe boj bse cdc cftc christmas cms commerce congress dax december
    doe doj dow ecb eia epa faa fbi fcc fda fdic february fed fomc friday ftc ftse gop iea imf irs
    january july june march may mlb modi monday nasa nasdaq nato nba nfl nhl nhs nifty nikkei
    november nse nyc nyse obama october opec powell rbi russell saturday sebi sec senate sensex
    september sunday thursday treasury trump tsx tuesday uae uaw usa usda wednesday wto"""
)
ACRONYMS = _split_words(
    """aa aaa ad adr agi agm ai am api app apr ar arr atm aug aum bbb bev bps btc cagr cbd cds
    ceo cfo cio cmo coo covid cpi cpu cro cto dc dec dei dii dr ea ebit ebitda egm eps esg etf
    eth etn eu eur ev evp fcf fdi feb fii fpi fx fy gaap gbp gdp gen glp gp gpu gst h1 h2 hiv hr
    idr ii iii inr iot ip ipo ir ism it iv jan jpy jr jul jun jv kpi la lbo llm lng m&a ma mar mf
    mou mr mrs nav nbfc ncd nda nft nim nov npa ny oct oem ofs otc pat pc pce pe pm pmi ppi pr
    psu pt q&a q1 q2 q3 q4 qip r&d reit rmb rna roe roi rs rsi rv s&p sa saas sep sept sm sme
    spac suv svp tm tv uk un us usb usd vat vc vip vix vp vr wti yoy ytd"""
)
# Large private firms and institutions. Alone, each name means them, and not a listed namesake.
UNLISTED_NAMES = _split_words(
    """aldi bain bloomberg bosch bridgewater cargill citadel deloitte fidelity gallup harvard hearst
    huawei ikea koch lego mars mckinsey nielsen pimco princeton publix rothschild sequoia stanford
    vanguard wellington yale"""
)
# The learnt list ends in 2014, and these have changed sides since.
NEW_WORDS, NEW_NAMES = (
    _split_words("blockchain chatbot crypto fintech metaverse stablecoin"),
    _split_words("meta"),
)
ORDINARY = (
    _split_words(COMMON_WORDS_PATH.read_text()) | LEGAL_FORMS | TRADES | NEW_WORDS
) - NEW_NAMES
HOMONYMS = _split_words(HOMONYMS_PATH.read_text())  # such as Liberty and Vista
PEOPLE = GIVEN_NAMES | SURNAMES
OTHER_NAMES = PLACES | PEOPLE | PUBLIC_NAMES | ACRONYMS
NO_NAME = ORDINARY | OTHER_NAMES

# What follows a company, and seldom the same word in its ordinary sense.
COMPANY_NOUNS = _split_words(
    """boss ceo ceos cfo chairman chief customers dividend earnings employees eps exec executive
    founder insiders investors ipo profit profits q1 q2 q3 q4 results revenue shareholders shares
    staff stock stores workers"""
)
COMPANY_VERBS = _split_words(
    """acquires adds agrees announces appoints axes backs beats bets boosts buys climbs closes
    collaborates completes confirms cuts debuts declares defeats delivers denies downgraded drops
    ends enters expands expects extends eyes faces falls files fined forecasts gains gets halts
    halves hikes hires inks introduces invests joins jumps lags launches lays lifts loses lowers
    maintains misses names offers opens partners plans plunges posts publishes raises rallies
    reaches reaffirms recalls rejects releases renews reports reveals rises said says scraps
    secures sees sells settles shuts signs sinks slashes slides slips slumps soars sued sues
    surges swings taps teams tests tops trials trims tumbles unveil unveils upgraded wants warns
    wins"""
)
# What may come just before a company.
LEADS = _split_words(
    """about acquire acquires after against and as at backs beat beats before but buy buying buys by
    can could did does downgrades for from giant has how if is lifts like maker of on or over
    retailer rival says sell should sues than to upgrades versus vs when while why will with"""
)
# What comes before a word in its ordinary sense.
DETERMINERS = _split_words(
    "a an any each every her his its my no our price the their these this your"
)
LIST_WORDS = _split_words("and or versus vs with")
FUNCTION_WORDS = (LEADS | DETERMINERS | JOINERS | _split_words("be in into it so up us")) - {"a"}
# Labels that precede a colon at the start of a headline.
HEADINGS = _split_words(
    "alert analysis brief focus insight opinion outlook preview report review study survey update"
)
# Best Stock and Next Earnings name no company, though Gap Stock does.
ADJECTIVES = _split_words(
    """all best better big cheap core good great growth high hot key leading low major next one
    premium quality safe smart solid strong top value"""
)

# The legal suffixes that have no other meaning in a headline, as a regular expression.
CERTAIN_LEGAL_FORM = "|".join(
    sorted(x for x in LEGAL_FORMS if len(x) > 2 and x not in AMBIGUOUS_LEGAL_FORMS)
)
# A comma that separates two names, and not a name from its legal suffix.
NAME_SEPARATOR = rf",(?! ?(?i:{'|'.join(r'\.?'.join(x) for x in sorted(LEGAL_FORMS))})\b)"
