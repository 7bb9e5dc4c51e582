# A grammar of fictional financial headlines, expanded by tickertone.data.sample_corpus.
# Expansion starts at "headline". Each {slot} becomes a random phrase from the list of that name;
# a phrase listed twice is twice as likely.

# Headlines
headline: [
  "{story}", "{story}", "{story}", "{story}", "{story}", "{story}", "{story}", "{story}",
  "{prefix}{story}", "{story}{source}",
  ]
story: [
  "{good}", "{good}", "{good}", "{bad}", "{bad}", "{bad}", "{neutral}", "{neutral}", "{mixed}",
  "{sector_story}", "{sector_story}", "{sector_story}",
  ]
prefix: [
  "UPDATE 1-", "UPDATE 2-", "UPDATE 3-", "BRIEF-", "Exclusive: ", "Market report: ", "Week ahead: ",
  ]
source: [
  " - sources", ", sources say", ", says {person}", ", analysts say", ", filing shows",
  ", data show", ", report finds", ", {person} tells {people}",
  ]
good:
  - "{co} {good_act}"
  - "{co} {good_act} {link} {good_cause}"
  - "{co} {up} {link} {good_cause}"
  - "{co} {metric} {up} {by} {link} {good_cause}"
  - "{co} {good_act} as {metrics} {up_plural}"
  - "{co} {reports} {good_adj} {period} {metric}, shares {up_plural}"
  - "{good_cause} {helps} {co} {metric}"
  - "{good_cause} {help_plural} {co} to {good_noun}"
  - "{co} {cheers} {good_adj} {good_noun} {where}"
  - "{people} {cheer_plural} {good_adj} {metrics} at {co}"
  - "{co} shares {up_plural} after it {good_act}"
  - "{co} {metrics} {good_state} thanks to {good_adj} {driver}"
  - "{co} {metric} is {good_adj} and {good_adj}, {cheers} {person}"
  - "{index} {up} as {co} {good_act}"
  - "{good_noun} for {co} with {metrics} {up_ing} {when}"
  - "{co} {is_good} after {good_adj} {period}"
bad:
  - "{co} {bad_act}"
  - "{co} {bad_act} {bad_link} {bad_cause}"
  - "{co} {down} {bad_link} {bad_cause}"
  - "{co} {metric} {down} {by} {bad_link} {bad_cause}"
  - "{co} {bad_act} as {metrics} {down_plural}"
  - "{co} {reports} {bad_adj} {period} {metric}, shares {down_plural}"
  - "{bad_cause} {hurts} {co} {metric}"
  - "{bad_cause} {hurt_plural} {co} amid {bad_noun}"
  - "{co} {laments} {bad_adj} {bad_noun} {where}"
  - "{people} {lament_plural} {bad_adj} {metrics} at {co}"
  - "{co} shares {down_plural} after it {bad_act}"
  - "{co} {metrics} {bad_state} because of {bad_adj} {driver}"
  - "{co} {metric} is {bad_adj} and {bad_adj}, {laments} {person}"
  - "{index} {down} as {co} {bad_act}"
  - "{bad_noun} for {co} with {metrics} {down_ing} {when}"
  - "{co} {is_bad} over {wrong}"
  - "{authority} {punishes} {co} for {wrong}"
mixed:
  - "{co} {good_act} but {bad_act}"
  - "{co} {up} while {co} {down}"
  - "{co} {metric} {down}, though {metrics} {up_plural}"
  - "{co} {good_act} despite {bad_cause}"
  - "{good_cause} offsets {bad_cause} at {co}"
  - "{index} {flat} as {co} gains offset {co} losses"
  - "{co} {beats} rival {co} {where}"
  - "winners and losers: {co} {up}, {co} {down}"
neutral:
  - "{co} to {plain_verb} {plain_thing} {when}"
  - "{co} {plain_act}"
  - "{co} {plain_act} {when}"
  - "{co} and {co} {together}"
  - "{co} {names} {new} {role}"
  - "{co} {role} to {career} {when}"
  - "{question}"
  - "{co} {metric} {flat} at {money}"
  - "{co} {deals} {asset} {where} for {money}"
  - "{co} {says} it {modal} {plain_verb} {its} {plain_thing}"
  - "{people} {await} {co} {plain_thing} {when}"
  - "{co} {plans} to {deal_verb} {quantity} {places} {where}"
question:
  - "Is {co} still a buy?"
  - "Can {co} keep up with {co}?"
  - "What next for {co}?"
  - "Why {people} are watching {co}"
  - "How much is {co} really worth?"
  - "Will {co} {deal_verb} its {asset}?"
  - "Who could be {co}'s next {role}?"
  - "Has {co} done enough, or is it too late?"
  - "Are there more deals to come from {co}?"

# Good news
good_adj: [
  excellent, strong, robust, solid, healthy, impressive, outstanding, stellar, superb, buoyant,
  upbeat, encouraging, resilient, bumper, record, remarkable, good, great, better, best, positive,
  bright, booming, brisk, exceptional, promising, favourable, improved, stronger, higher, faster,
  profitable,
  ]
good_noun: [
  growth, recovery, rebound, rally, boom, boost, upturn, success, win, gain, breakthrough, upgrade,
  turnaround, windfall, improvement, progress, momentum, relief, approval, expansion, optimism,
  boon,
  ]
up: [
  rises, jumps, climbs, surges, soars, gains, rallies, leaps, rebounds, grows, improves, recovers,
  advances, doubles, accelerates, shines, thrives, edges higher, picks up,
  ]
up_plural: [
  rise, jump, climb, surge, soar, gain, rally, leap, rebound, grow, improve, recover, advance,
  double, accelerate, thrive, swell, pick up,
  ]
up_ing: [
  rising, growing, climbing, improving, soaring, surging, recovering, "up {percent}",
  at an all-time high,
  ]
helps: [lifts, boosts, drives, buoys, supports, fuels, bolsters, strengthens, helps, powers]
help_plural: [will lift, should boost, set to drive, could help, helped, lifted, boosted, propels]
cheers: [hails, celebrates, welcomes, cheers, toasts, enjoys, touts]
cheer_plural: [welcome, cheer, praise, applaud, celebrate, reward]
beats: [beats, tops, exceeds, smashes, outperforms, surpasses, overtakes]
good_state: [
  "beat {forecasts}", "top {forecasts}", "ahead of {forecasts}", "above {forecasts}",
  better than expected, hit record high, return to growth, hold up well,
  ]
is_good: [
  upgraded, praised, cleared, approved, rewarded, back in the black, on track, named top pick,
  "upgraded to 'buy'", "rated 'outperform'", tipped as a winner,
  ]
good_cause: [
  "{good_adj} {driver}", "{good_adj} {driver}", "{good_adj} {metrics}",
  "{good_adj} {period} {metric}", "{driver} {good_noun}", "{good_noun} {where}",
  ]
link: ["on", after, thanks to, on the back of, helped by, with]
good_act:
  - "{beats} {period} {forecasts}"
  - "{raises} {outlook}"
  - "{raises} {payout} {by}"
  - "{wins} {money} {prize}"
  - "{wins} {big} {prize} {where}"
  - "{reports} {good_adj} {metrics}"
  - "{good_step}"
  - "{good_step}"
  - "{wins} approval for {product}"
raises: [raises, lifts, boosts, upgrades, increases, hikes, doubles]
wins: [wins, secures, lands, seals, clinches, signs, gets, is awarded, is granted, receives, earns]
prize: [
  contract, order, deal, licence, grant, partnership, agreement, funding, investment, mandate,
  supply deal, permit, award, alliance,
  ]
good_step: [
  returns to profit, swings to profit, narrows loss, says loss narrows, cuts costs, cuts debt,
  restores dividend, "unveils {money} share buyback", announces special dividend,
  gains market share, "adds {quantity} customers", "will create {quantity} jobs",
  reaches savings target early, passes key test, wins court case, settles dispute, ends strike,
  attracts takeover approach, "gets bid at {percent} premium", "launches {good_adj} {product}",
  expects further growth, sees signs of recovery, repays loans ahead of schedule, meets every goal,
  completes refinancing, turns cash positive, says overhaul pays off,
  "hopes to save {money} a year",
  ]

# Bad news
bad_adj: [
  poor, weak, dismal, disappointing, sluggish, dire, grim, bleak, gloomy, lacklustre, soft, tough,
  terrible, awful, woeful, torrid, bad, worse, worst, negative, challenging, difficult, troubled,
  alarming, feeble, subdued, weaker, lower, slower, unprofitable, volatile, severe,
  ]
bad_noun: [
  slump, slowdown, decline, downturn, loss, losses, crisis, setback, blow, collapse, failure,
  warning, downgrade, rout, sell-off, chaos, pressure, fears, worries, concerns, doubt, risk,
  threat, problems, delays, shortage, shortfall, turmoil, glut,
  ]
down: [
  falls, drops, slides, slips, slumps, tumbles, plunges, sinks, dives, plummets, declines, retreats,
  slows, weakens, shrinks, dips, crashes, collapses, edges lower,
  ]
down_plural: [
  fall, drop, slide, slip, slump, tumble, plunge, sink, dive, plummet, decline, retreat, slow,
  weaken, shrink, dip, crash, stall,
  ]
down_ing: [
  falling, sliding, tumbling, slowing, shrinking, struggling, declining, "down {percent}",
  "at a {count}-year low",
  ]
hurts: [
  hits, hurts, dents, hammers, squeezes, erodes, drags down, weighs on, knocks, threatens, rattles,
  disrupts, eats into, holds back,
  ]
hurt_plural: [
  will hit, could hurt, set to drag down, may weigh on, could threaten, to disrupt, may wipe out,
  will squeeze,
  ]
laments: [
  blames, warns of, admits, flags, fears, suffers, faces, cautions on, struggles with,
  apologises for,
  ]
lament_plural: [fear, condemn, attack, criticise, complain of, blame, fret over]
bad_state: [
  "miss {forecasts}", "fall short of {forecasts}", "below {forecasts}", worse than feared,
  under pressure, disappoint again, in the red, missed targets,
  ]
is_bad: [
  fined, "fined {money}", sued, accused, investigated, charged, downgraded, suspended, barred,
  criticised, "ordered to pay {money}", forced to compensate customers, found guilty, faces lawsuit,
  faces probe, under investigation, hit with penalty, faces inquiry,
  ]
punishes: [fines, sues, accuses, probes, investigates, bans, attacks, warns, raids, rules against]
wrong: [
  fraud, bribery, corruption, price fixing, money laundering, mis-selling, "misleading {people}",
  accounting errors, safety failings, data breach, pollution, tax evasion, illegal payments,
  overcharging, cartel allegations, emissions cheating, privacy failures, "faulty {product}",
  hidden fees, breaking rules, harassment claims, rigging rates,
  ]
bad_cause: [
  "{bad_adj} {driver}", "{bad_adj} {driver}", "{bad_adj} {metrics}", "{bad_adj} {period} {metric}",
  "{driver} {bad_noun}", "{bad_noun} {where}", "{mishap}",
  ]
mishap: [
  price war, cyber attack, factory fire, explosion, outage, strike, strikes, flooding, storm damage,
  product recall, rising costs, cheap imports, new tariffs, sanctions, toxic leak, safety scare,
  pay dispute, customer complaints, supply shortages, heavy debt, fierce competition, scandal,
  boycott, pension deficit, lawsuits, earthquake, hurricane, outbreak, worker death,
  ]
bad_link: ["on", after, amid, due to, hurt by, blaming, citing]
bad_act:
  - "misses {period} {forecasts}"
  - "{cuts} {outlook}"
  - "{cuts} {payout} {by}"
  - "{loses} {money} {prize}"
  - "{halts} {operation} {where}"
  - "{reports} {bad_adj} {metrics}"
  - "{bad_step}"
  - "{bad_step}"
  - "recalls {product}"
cuts: [cuts, lowers, slashes, trims, reduces, downgrades, scraps, withdraws]
loses: [loses, is stripped of, fails to win, forfeits, is denied, misses out on]
halts: [
  halts, suspends, delays, cancels, abandons, postpones, shuts, freezes, pulls out of,
  is forced to halt,
  ]
bad_step: [
  issues profit warning, swings to loss, says loss widens, "takes {money} writedown",
  "will axe {quantity} jobs", "must close {quantity} {places}", "will shut {quantity} {places}",
  "will lay off {percent} of workforce", files for bankruptcy, goes into administration,
  seeks emergency cash, loses court fight, "says {role} quits", "says {role} resigns",
  "sets aside {money} for claims", "pays {money} in damages", may breach covenants,
  launches discounted rights issue, is cut to junk, "is cut to 'sell'", "faces {money} bill",
  says rescue talks fail, warns on profit, "writes off {money}", "leaves {people} without answers",
  sheds customers,
  ]

# Neutral news
reports: [reports, posts, announces, delivers, reveals, sees, expects, books, shows]
says: [says, confirms, denies, insists, tells investors, reiterates]
modal: [
  will, may, might, could, would, should, must, will not, has yet to, is about to, has no plan to,
  does not need to,
  ]
plans: [plans, aims, wants, agrees, is set, prepares, pledges, promises, proposes, moves]
flat: [flat, steady, unchanged, little changed, mixed, "in line with {forecasts}", stable]
plain_verb: [
  publish, hold, present, review, report, update, discuss, release, examine, change, start, resume,
  consider, keep, extend, show, give, make, run, use, switch, bring forward, take a look at,
  vote on,
  ]
plain_thing: [
  "{period} results", annual meeting, trading update, investor day, strategy, business plan,
  annual report, earnings call, dividend timetable, shareholder meeting, board structure,
  executive pay, bond sale, conference, accounts, listing, brand name, pension scheme, staff survey,
  credit rating, price list, maintenance schedule, working hours, monthly figures,
  ]
plain_act: [
  "publishes {plain_thing}", "files {plain_thing}", "holds {plain_thing}",
  "sets date for {plain_thing}", "reviews {plain_thing}", "changes {plain_thing}",
  "keeps {outlook}", "moves head office to {city}", "opens office in {city}",
  "weighs options for {asset}", "considers spin-off of {asset}", goes ex-dividend,
  "begins search for {role}", "starts trial of {product}", discloses total voting rights,
  "submits plan to {authority}", makes no comment on market talk,
  comes to the end of its financial year, "puts its own {asset} up for sale",
  "gives {people} more time", turns to advisers, looks at new markets, says all options are open,
  "runs tests on {product}", places new shares, "builds {percent} stake in {co}",
  "rejects offer from {co}", joins industry group, "extends talks with {people}",
  "calls a vote among {people}", says restructuring is under way,
  ]
together: [
  in talks over joint venture, discuss merger, "to meet {when}", agree terms,
  "form partnership {where}", "among companies reporting {when}", "to work together on {product}",
  both decline to comment, swap assets, settle patent case, sign pact, in tie-up talks,
  "to appear before {authority}", "bid against each other for {asset}",
  ]
names: [names, appoints, hires, picks, chooses, nominates, seeks]
new: [new, interim, next, former banker as, insider as, first, veteran as]
role: [
  chief executive, chairman, finance director, finance chief, boss, chief, director,
  deputy chairman, company secretary, head of research, non-executive director, manager,
  ]
career: [
  retire, step down, stay on, speak at conference, join board, take over, move abroad,
  "leave after {count} years", stand for another term,
  ]
deals: [
  buys, sells, acquires, snaps up, offloads, bids for, takes over, exits, invests in,
  completes sale of,
  ]
deal_verb: [buy, sell, acquire, open, build, expand, merge, invest in, add, replace, lease, move]
asset: [
  unit, arm, division, business, stake, assets, brand, start-up, site, plant, operations, portfolio,
  subsidiary, property, firm, company,
  ]
places: [
  stores, shops, branches, plants, factories, offices, sites, outlets, depots, warehouses, centres,
  ]
await: [await, watch for, look to, ask about, prepare for, question, have their say on, wait for]
its: [its, the, "a", "this year's", some of its, part of its, most of its]

# Sectors
sector_story:
  - "{finance} {finance_topic} {trend}"
  - "{retail} {retail_topic} {trend}"
  - "{energy} {energy_topic} {trend}"
  - "{mining} {mining_topic} {trend}"
  - "{health} {health_topic} {trend}"
  - "{tech} {tech_topic} {trend}"
  - "{media} {media_topic} {trend}"
  - "{travel} {travel_topic} {trend}"
  - "{industry} {industry_topic} {trend}"
  - "{building} {building_topic} {trend}"
  - "{consumer} {consumer_topic} {trend}"
trend: [
  "{good_noun} {helps} {metrics}", "{bad_noun} {hurts} {metrics}",
  "business {up} after {good_adj} {period}", "business {down} after {bad_adj} {period}",
  "plans under review {when}", "figures due {when}", "update expected {when}",
  "strategy in focus {where}",
  ]
co: [
  "{finance}", "{retail}", "{energy}", "{mining}", "{health}", "{tech}", "{media}", "{travel}",
  "{industry}", "{building}", "{consumer}",
  ]
finance: [
  Caldermoor Bank, Caldermoor, Fenwyck Capital, Fenwyck, Thornmere Insurance, Thornmere, Ostrabank,
  Lendwick, Payvrel, Veldane, Pruvance,
  ]
finance_topic: [
  mortgage, loan, lending, savings, card, payments, insurance, pension, fund, wealth, banking,
  annuity, underwriting, capital, currency, hedge funds, private equity, inflows, outflows,
  stress test, premiums, cover, interest rate, small firms, broker,
  ]
retail: [
  Tolliver & Finch, Tolliver, Greyhithe Stores, Greyhithe, Marlbeck, Shopvale, Pennifold, Cartwick,
  ]
retail_topic: [
  supermarket, clothing, online, shopping, convenience, department store, DIY, garden, kitchen,
  discounter, chain, retail, retailer, like-for-like, same-store, loyalty app, warehouse, shop,
  catalogue, checkout, bargain, shelves, household goods,
  ]
energy: [
  Norvath Energy, Norvath, Brackwater Oil, Brackwater, Gridmoor Power, Gridmoor, Avermere Water,
  Avermere, Petrellis, Solvarra,
  ]
energy_topic: [
  oil, gas, crude, LNG, shale, refinery, refining, pipeline, offshore, exploration, oil field,
  solar, wind farm, turbine, nuclear, power, energy, water, sewage, grid, cable, fuel, subsidy,
  terminal, price cap, bills, climate,
  ]
mining: [Karrowdeep Mining, Karrowdeep, Tessock Resources, Tessock, Auremont, Zincarra]
mining_topic: [
  gold, copper, iron ore, coal, zinc, lithium, metal, mine, mines, smelter, drilling, reserves,
  commodity, bullion, royalty, export, environmental,
  ]
health: [Velmora Pharma, Velmora, Corvexa Biotech, Corvexa, Genthara, Oxbrell, Medrith]
health_topic: [
  drug, vaccine, cancer, heart, diabetes, obesity, gene therapy, generic, medicine, treatment,
  late-stage trial, study, patient, hospital, medical devices, surgery, implant, antibody, patent,
  health, flu, insulin, pill, research,
  ]
tech: [Quantrel Systems, Quantrel, Dravik Software, Dravik, Nimbrel, Cyphrane, Hexlith]
tech_topic: [
  cloud, software, chip, chips, server, data, security, AI, IT services, memory, processor,
  consulting, computer, tech, corporate, app, data centre, systems,
  ]
media: [Orbelle Mobile, Orbelle, Inkerley Media, Inkerley, Telvanta, Fibrana, Streamora, Playdrift]
media_topic: [
  broadband, mobile, fibre, network, "5G", spectrum, phone, roaming, towers, advertising, newspaper,
  print, digital, streaming, film, drama, game, games, studio, football rights, subscriptions,
  wholesale, audience,
  ]
travel: [
  Aerwick Airways, Aerwick, Sunhollow Holidays, Sunhollow, Skylarne, Jetmere, Railvane, Parcelow,
  ]
travel_topic: [
  airline, flights, airport, long-haul, routes, fleet, fares, passenger, holiday, hotel, cruise,
  travel, rail, trains, bus, franchise, freight, parcel, delivery, shipping, air traffic, budget,
  cabin crew, charter, mail,
  ]
industry: [
  Torvane Motors, Torvane, Halbrenn Aerospace, Halbrenn, Voltarro, Axlemoor, Steelwyn, Kemvara,
  ]
industry_topic: [
  car, cars, electric, battery, engine, engines, jets, aircraft, defence, steel, parts, chemicals,
  materials, factory, engineering, hybrid, SUV, pickup, supplier, mill, paints, raw material, motor,
  ]
building: [Brindlecote Homes, Brindlecote, Stonnard, Wexmoor]
building_topic: [
  housing, house, homes, construction, office, rent, rental, property, infrastructure, land, tower,
  tunnel, retail park, landlord, builder, cladding, public contracts, stamp duty, city,
  ]
consumer: [Oakhallow Foods, Oakhallow, Maltrow Brewing, Maltrow, Fizzwick, Cuppington, Betterick]
consumer_topic: [
  food, drinks, beer, lager, coffee, sugar, milk, cocoa, snacks, vegan, cafes, bottles, betting,
  gambling, sports, consumer, menu, premium range, glass, harvest,
  ]

# Shared vocabulary
metric: [
  profit, revenue, earnings, income, output, production, margin, cash flow, operating profit,
  performance, trading, order book, stock, value,
  ]
metrics: [
  sales, profits, earnings, revenues, margins, orders, results, bookings, volumes, deliveries,
  shipments, exports, returns, subscribers, customer numbers, stocks,
  ]
driver: [
  demand, trading, prices, spending, markets, weather, conditions, footfall, consumer confidence,
  economy, rates, sales, reviews, service, quality, pound, dollar, season, start to the year, news,
  ]
forecasts: [forecasts, expectations, estimates, consensus, targets, guidance]
outlook: [
  outlook, guidance, "{period} forecast", profit forecast, sales target, growth goal,
  "{period} outlook",
  ]
payout: [dividend, payout, final dividend, buybacks, bonus, investment]
operation: [
  production, operations, project, expansion, launch, exports, trial, deliveries, work, rollout,
  talks,
  ]
product: [
  new product, flagship model, products, app, device, drug, engine, software, cars, service, range,
  ]
period: [
  first-quarter, second-quarter, third-quarter, fourth-quarter, first-half, half-year, full-year,
  annual, quarterly, Christmas, summer, winter, spring, autumn, festive, Easter, third quarter,
  second half, year,
  ]
big: [
  major, big, huge, key, landmark, long-term, "{count}-year", biggest ever, largest, first, second,
  government,
  ]
people: [
  investors, shareholders, analysts, customers, shoppers, workers, staff, unions, lenders,
  creditors, suppliers, MPs, passengers, savers, directors, executives, buyers, residents, traders,
  bosses, landlords, tenants, households, farmers, drivers, pilots,
  ]
person: [
  chief executive, boss, chairman, founder, analyst, broker, activist investor, fund manager, union,
  auditor, buyer, short seller, finance chief,
  ]
authority: [
  regulator, regulators, watchdog, court, appeal court, judge, jury, government, Brussels, EU,
  Treasury, competition authority, tax office, federal agency, state panel, ministers, prosecutors,
  ]
index: [
  FTSE, FTSE 100, FTSE 250, Nasdaq, Wall Street, blue-chip index, mid-cap index, European market,
  London market, sector,
  ]
where: [
  "in {region}", "in {region}", "in {city}", "across {region}", at home, overseas,
  in emerging markets, around the world, in international markets,
  ]
region: [
  Europe, Asia, Africa, China, India, Japan, Germany, France, Spain, Italy, Ireland, Brazil, Russia,
  Norway, Chile, Canada, Australia, Greece, Wales, Scotland, the US, the UK, the Gulf, Britain,
  ]
city: [
  London, New York, Frankfurt, Paris, Dublin, Madrid, Berlin, Singapore, Manchester, Birmingham,
  Leeds, Bristol, Houston, Geneva, Tokyo,
  ]
when: [
  "on {day}", "on {day}", "in {month}", "by {month}", "from {month}", "before {month}",
  "until {month}", next week, next year, this year, this month, last year, today,
  "within {count} days", "for {count} months", "for the first time in {count} years",
  earlier than planned, later than expected, for a third straight month, "since last {month}",
  twice a day, once again, in the coming weeks,
  ]
day: [Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday]
month: [
  January, February, March, April, May, June, July, August, September, October, November, December,
  ]
count: [two, three, four, five, six, seven, eight, nine, ten]
by: [
  "{percent}", "by {percent}", by a third, by a quarter, by a fifth, sharply, again,
  "nearly {percent}", "more than {percent}", "less than {percent}", "just {percent}",
  "only {percent}",
  ]
percent: ["{number}%", "{number}%", "{digit}.{digit}%", "{number} percent", "{number} pct"]
money: [
  "£{number}m", "£{digit}00m", "£{digit}.{digit}bn", "${number} million",
  "${digit}.{digit} billion", "${number} mln", "${digit} bln", "{digit}00 million euros",
  "{digit} billion euros",
  ]
quantity: [
  "{number}", "{digit}00", "{digit},000", "{count}", hundreds of, thousands of, dozens of, a dozen,
  one or two, many, a few,
  ]
number: ["{digit}", "{digit}{digit}", "{digit}0"]
digit: ["1", "2", "3", "4", "5", "6", "7", "8", "9"]
