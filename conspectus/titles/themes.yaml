# The vocabulary of section headings: domains, their themes, and the facets of a theme.
# A label is written as it reads inside a heading. Cues are lower-case words, or pairs joined by _; a plural
# matches its singular. A theme's cues also count for its domain. A facet's count only within its theme.
format: 1
themes:
  sport:
    cues: sport sporting coach champion championship tournament match team player season victory defeat semi_final quarter_final squad captain stadium fan league cup trophy win scored beat playoff game injury title
    football:
      cues: football footballer soccer striker midfielder goalkeeper keeper defender winger premiership premier_league champions_league fa_cup uefa fifa bundesliga la_liga serie goal club relegation
      transfers: transfer bid signing sign contract loan fee move offer deal
      club managers: manager boss sacked resigned appointed successor managerial
      match reports: minute header equaliser shot half_time scored volley subs
      European football: champions_league uefa europa_league leg
      football discipline: charge charged ban fined disciplinary referee misconduct racist abuse red_card
    rugby:
      cues: rugby six_nations scrum fly_half flanker prop hooker lock lineout all_blacks wallabies springboks twickenham full_back tries
      international rugby: six_nations test tour grand_slam cap international autumn
      club rugby: club premiership heineken rugby_league
    tennis: tennis wimbledon seed seeded australian_open french_open davis_cup atp wta straight_sets tie_break grand_slam singles doubles top_seed
    athletics:
      cues: athletics athlete marathon sprinter sprint hurdles indoor iaaf long_jump triple_jump high_jump pole_vault cross_country runner relay heptathlon personal_best
    doping: doping dope wada steroid drug_test banned_substance tested_positive performance_enhancing thg
    the Olympics: olympics olympic olympian ioc paralympic paralympics medal medallist
    sailing: sailing yacht yachting regatta
    cricket: cricket cricketer wicket batsman bowler innings ashes
    golf: golf golfer pga birdie bogey putt ryder_cup fairway under_par
    baseball: baseball pitcher pitching inning hitter batter homer home_run mlb world_series shortstop rbi bullpen yankees mets braves dodgers sox phillies cubs batting catcher
    basketball: basketball nba ncaa rebound lakers celtics point_guard dunk
    ice hockey: hockey nhl stanley_cup puck goalie power_play leafs bruins penguins canadiens flyers red_wings
    American football: nfl quarterback super_bowl touchdown linebacker
    motor racing: formula_one grand_prix nascar motogp motorsport pole_position lap qualifying
    boxing: boxing boxer heavyweight bout knockout ufc welterweight
    cycling: cycling cyclist peloton giro
    horse racing: jockey racehorse racecourse horse_racing thoroughbred kentucky_derby grand_national
    winter sports: skiing skier skating skater biathlon snowboard slalom bobsleigh
    swimming: swimmer swimming freestyle backstroke
    Gaelic games: gaa hurling gaelic croke_park camogie
  business:
    cues: business company firm market industry investor analyst billion financial executive corporate sale commercial
    the economy:
      cues: economy economic economist growth gdp inflation recession central_bank interest_rate federal_reserve deficit consumer_spending output manufacturing unemployment imf fiscal
      economic growth: growth gdp recession output slowdown recovery grew expansion
      interest rates: interest_rate rate_rise rate_cut monetary inflation central_bank fed borrowing
      currencies: currency dollar euro yen yuan sterling exchange_rate
      consumer spending: consumer retail spending shopper confidence
      public finances: budget deficit debt fiscal treasury bond
    companies:
      cues: profit share shareholder chief_executive revenue earnings takeover merger stake firm maker giant bankruptcy subsidiary ceo acquisition
      company results: profit earnings revenue quarterly quarter loss sale dividend results forecast
      takeovers: takeover merger bid acquisition acquire buy stake merge offer buyout
      bankruptcies: bankruptcy bankrupt insolvency creditor liquidation debt rescue collapse
    corporate fraud: fraud accounting embezzlement insider_trading securities sec irregularities auditor money_laundering
    stock markets: stock stock_market stock_exchange wall_street dow nasdaq ftse nikkei index trader ipo flotation
    banking: bank banking banker lender loan credit deposit insurer insurance
    trade: trade export import tariff wto free_trade exporter customs protectionism nafta
    energy: energy oil gas crude barrel opec pipeline petroleum electricity coal refinery fuel power_plant solar renewable
    airlines: airline aviation carrier airbus boeing low_cost aerospace
    the car industry: carmaker automaker car_maker automotive auto_industry car_sales electric_car
    retail: retail retailer supermarket store shopper shopping high_street brand
    housing: housing house_price mortgage property real_estate rent landlord tenant homeless homelessness
    jobs: job employment employer workforce wage layoff redundancy job_cuts jobless salary
    labour disputes: union strike trade_union industrial_action walkout picket worker staff dispute
    farming: farm farmer farming agriculture agricultural crop harvest livestock wheat cattle dairy
    investment: investment infrastructure venture startup entrepreneur enterprise
    mining: mining miner ore steel copper commodity
    cryptocurrencies: bitcoin cryptocurrency crypto blockchain ethereum
  politics:
    cues: politics political politician government minister party parliament president prime_minister mp opposition lawmaker democrat conservative liberal policy cabinet administration leader
    US politics: white_house congress congressional senate senator republican gop capitol_hill oval_office executive_order
    British politics: tory lib_dem liberal_democrat labour commons westminster downing_street home_secretary whitehall
    elections:
      cues: election electoral voter vote voting poll ballot candidate campaign campaigning manifesto constituency presidential_election turnout
      election campaigns: campaign campaigning manifesto pledge poster rally slogan
      election results: won result seat majority turnout count exit_poll
    party politics: leadership party_leader party_conference backbencher coalition resign resignation reshuffle rift faction feud quit
    legislation: bill legislation law amendment lords commons legislature veto repeal
    Brexit: brexit leave_eu single_market brexiteer
    the European Union: eu european_union brussels european_commission european_parliament eurozone mep bloc
    referendums: referendum plebiscite constitution constitutional independence
    immigration: immigration immigrant asylum deportation deport deported visa undocumented travel_ban border_wall citizenship
    refugees: refugee migrant asylum_seeker displaced migration
    tax: tax taxation taxpayer budget chancellor public_spending treasury vat
    welfare: welfare pension pensioner benefit social_security retirement poverty childcare
    health policy: obamacare health_care healthcare medicaid medicare health_insurance nhs
    political appointments: nominee nomination nominated confirmation appointment appointee
    political inquiries: inquiry investigation probe scandal allegation impeachment corruption bribery ethics whistleblower tribunal fbi committee
    civil liberties: civil_liberties civil_rights human_rights house_arrest id_card identity_card free_speech censorship freedom detainee torture dissident
    protests: protest protester demonstration demonstrator rally riot activist unrest
    local government: council councillor mayor municipal local_authority city_hall devolution
    gun control: gun firearm handgun nra second_amendment gun_control rifle militia self_defense
    political ideas: socialism socialist communism marxism marxist capitalism ideology libertarian liberalism nationalism populism democracy
  world affairs:
    cues: foreign international united_nations un military security border
    diplomacy: diplomacy diplomat diplomatic ambassador embassy foreign_minister foreign_ministry bilateral summit ties relations cooperation envoy state_visit talks treaty counterpart
    war: war troops soldier army rebel fighting offensive airstrike air_strike shelling militant fighter civilian battle forces insurgent bombardment militia gunship tank raid siege
    the Israeli-Palestinian conflict: palestinian palestine gaza west_bank hamas intifada israeli zionist zionism settler
    peace talks: peace ceasefire cease_fire truce peace_talks peace_process negotiator peacekeeping
    terrorism: terrorism terrorist terror suicide_bomber suicide_bombing bombing bomb extremist jihadist qaeda isis isil islamic_state hostage attacker
    defence: defence defense nato pentagon navy naval air_force warship submarine drill fighter_jet weapon armed_forces deployment
    nuclear weapons: nuclear missile ballistic warhead uranium enrichment icbm
    sanctions: sanction embargo
    espionage: spy spying espionage intelligence cia nsa surveillance wiretap wiretapping wikileaks
    humanitarian aid: aid humanitarian famine relief donor unicef red_cross starvation malnutrition charity
    war crimes: genocide war_crime massacre atrocity ethnic_cleansing holocaust
  crime and justice:
    cues: crime criminal police arrested arrest charged suspect victim guilty prosecutor illegal alleged
    crime: murder murdered killing killer stabbed stabbing shooting shot robbery theft stolen assault kidnapping homicide gang gunman detective sheriff manhunt burglary police
    court cases: court judge trial jury lawyer attorney verdict sentenced sentence convicted pleaded lawsuit sued appeal ruling supreme_court defendant jailed
    policing: policing police_officer police_chief constable law_enforcement officer commissioner
    prisons: prison prisoner inmate jail parole execution death_penalty death_row
    sexual abuse: rape raped sexual_abuse sexual_assault harassment child_abuse paedophile molestation
    drug trafficking: cocaine heroin cannabis marijuana cartel trafficking smuggling narcotics
  emergencies:
    cues: emergency rescue rescuer injured died dead death_toll evacuated evacuation survivor disaster damage
    accidents: accident crash crashed collision collided derailed wreckage capsized sank drowned plane_crash explosion
    fires: fire firefighter blaze wildfire bushfire flames burning burned firefighting
    severe weather: weather storm hurricane tornado cyclone typhoon flood flooding rain snow blizzard wind drought heatwave forecaster meteorology
    natural disasters: earthquake quake tsunami volcano eruption landslide avalanche mudslide magnitude
  entertainment:
    cues: entertainment star celebrity award festival audience artist ceremony fame starring performance
    film:
      cues: film movie cinema actor actress hollywood director oscar box_office sequel filmmaker screenplay documentary academy_award
      film awards: award oscar nomination nominated nominee golden_globe bafta prize ceremony
      the box office: box_office takings grossed opening_weekend chart
      film festivals: festival cannes sundance premiere
    music:
      cues: music musician singer song album band rock pop concert rapper hip_hop grammy guitarist orchestra opera jazz gig songwriter record_label chart
      music awards: award grammy prize nomination nominated ceremony
      the charts: chart single number_one download sale
      live music: concert tour gig festival ticket live
    television: television tv sitcom episode viewer presenter broadcaster series show channel comedian comedy drama soap reality_show netflix radio host
    theatre: theatre theater musical broadway west_end playwright ballet stage
    books: book novel novelist author writer literary literature poet poetry publisher fiction
    art: art painting painter gallery museum exhibition sculpture artwork photographer
    celebrities: celebrity instagram red_carpet divorce wedding gossip paparazzi supermodel
    royalty: royal prince princess queen duke duchess monarchy buckingham
  technology:
    cues: technology tech computer digital software user online device electronic data pc hardware
    the internet: internet web website net broadband search_engine blog blogger browser domain google email isp
    social media: social_media social_network facebook twitter youtube tiktok instagram
    mobile phones: mobile phone handset smartphone iphone android cellphone telecom wireless operator sms
    video games: gamer gaming video_game computer_game console xbox playstation nintendo multiplayer gameplay game
    computer security: virus malware spyware hacker hacking hacked spam phishing cyber cybersecurity ransomware worm trojan vulnerability firewall cyberattack
    cryptography: encryption encrypted cryptography crypto cipher key_escrow escrow pgp rsa public_key algorithm nsa
    privacy: privacy personal_data data_protection surveillance
    gadgets: gadget portable dvd high_definition camera ipod recorder consumer_electronics tablet wearable mp
    digital piracy: piracy pirated file_sharing copyright peer download downloading
    artificial intelligence: artificial_intelligence ai robot robotics machine_learning chatbot neural driverless self_driving
    computer hardware:
      cues: motherboard cpu processor chip ram disk drive scsi ide controller monitor bios modem printer keyboard laptop mhz floppy simm vga video_card sound_card serial_port supercomputer
      disk drives: drive disk scsi ide floppy controller
      displays: monitor video vga display screen resolution
    software:
      cues: software operating_system windows linux unix dos application program open_source compiler server source_code programming file install library version
      window systems: window_manager widget xterm motif xlib gui desktop
    computer graphics: graphics image gif jpeg polygon rendering animation pixel bitmap tiff
    electronics: electronics circuit voltage amplifier resistor capacitor transistor wiring volt amp signal battery
  science:
    cues: science scientist scientific researcher research study experiment laboratory discovery journal
    space: space nasa orbit spacecraft satellite astronaut rocket shuttle moon lunar mars planet solar_system telescope galaxy astronomer asteroid comet launch cosmonaut
    physics: physics physicist particle quantum atom relativity
    biology: biology biologist gene genetic dna genome cell evolution embryo cloning
    archaeology: archaeologist archaeology archaeological fossil dinosaur ancient excavation tomb
  the environment:
    cues: environment environmental environmentalist conservation ecological
    climate change: climate global_warming emission carbon greenhouse glacier fossil_fuel
    pollution: pollution smog air_quality waste toxic contamination recycling spill
    wildlife: wildlife species animal endangered zoo whale elephant shark bird habitat forest poaching reef
  health:
    cues: health medical doctor patient treatment disease hospital
    medicine: medicine cancer drug therapy symptom diagnosis diagnosed surgery clinical physician syndrome chronic pain diabetes transplant medication infection
    infectious diseases: outbreak epidemic pandemic vaccine vaccination virus flu hiv malaria ebola covid coronavirus cholera measles infected
    hospitals: hospital nurse nhs waiting_list clinic ambulance health_service
    mental health: mental_health depression anxiety suicide psychiatric addiction dementia autism
    diet: diet obesity nutrition vitamin calorie exercise fitness weight_loss alcohol smoking
  society:
    cues: society social community
    education: education school teacher pupil student university college classroom exam curriculum tuition campus
    family life: parent parenting mother father mom dad baby child children kid daughter marriage pregnancy pregnant toddler
    women's rights: women feminist feminism gender sexism equality abortion equal_pay
    LGBT rights: gay lesbian transgender lgbt lgbtq same_sex homosexual homosexuality queer
    race relations: racism racist racial discrimination hate_crime semitism semitic slavery indigenous aboriginal minority
    the media: media journalist journalism newspaper reporter editor press fake_news
    history: history historian historical anniversary century heritage memorial dynasty
  religion:
    cues: religion religious god faith belief believer prayer worship spiritual holy
    Christianity: christian christianity jesus christ bible biblical church scripture gospel sin catholic pope vatican bishop priest salvation heaven resurrection
    atheism: atheist atheism theist theism agnostic secular existence
    Islam: islam islamic muslim quran koran mosque imam
    Judaism: judaism jewish rabbi synagogue torah
    morality: moral morality ethics ethical immoral philosophy
  motoring:
    cues: vehicle engine brake tire tyre driving mile dealer mph
    cars: car sedan suv transmission mileage ford honda toyota wagon convertible automobile
    motorcycles: motorcycle bike biker rider riding ride helmet harley yamaha kawasaki motorbike
  travel:
    cues: travel traveller traveler passenger trip
    tourism: tourism tourist hotel resort holiday vacation destination visitor cruise beach
    transport: transport rail railway train bus commuter traffic road highway subway metro
    air travel: flight airport airline plane pilot aircraft
  lifestyle:
    cues: lifestyle
    food: food restaurant chef recipe cooking cuisine wine beer coffee dish meal
    fashion: fashion designer dress clothing catwalk beauty makeup outfit hair
    pets: pet dog cat puppy kitten
  small ads:
    cues: offer price condition
    items for sale: for_sale best_offer obo shipping asking brand_new excellent_condition good_condition mint sell selling forsale postage

# Labels that tell a reader little, and are used only for want of better.
vague: [business, society, lifestyle, world affairs, politics, family life, the media, match reports]

# Domains whose labels may share a heading.
kindred:
  - [politics, world affairs]
  - [politics, crime and justice]
  - [world affairs, crime and justice]
  - [business, technology]
  - [business, travel]
  - [science, technology]
  - [science, health, the environment]
  - [health, emergencies, the environment]
  - [emergencies, travel]
  - [travel, motoring]
  - [entertainment, sport]
  - [entertainment, lifestyle, society]
  - [religion, society]

# Names that texts seldom spell out, but that their places imply.
regions:
  Middle East: middle_east israel israeli palestinian palestine gaza west_bank syria syrian iraq iraqi iran iranian lebanon lebanese yemen saudi jordan egypt egyptian arab
  Africa: africa african nigeria nigerian kenya somalia sudan ethiopia congo zimbabwe uganda ghana mali rwanda libya gambia
  Europe: europe european eu germany german france french italy italian spain spanish netherlands dutch poland polish greece sweden belgium austria hungary
  Asia: asia asian china chinese japan japanese korea korean india indian pakistan indonesia malaysia philippines thailand vietnam myanmar
  Latin America: latin_america mexico mexican brazil brazilian argentina venezuela colombia chile peru cuba bolivia ecuador

# Words that stand for a name and cannot be derived from it.
adjectives:
  Britain: british uk
  France: french
  Ireland: irish dublin
  Russia: moscow kremlin
  China: beijing
  Netherlands: dutch
  Spain: spanish
  Poland: polish
  Greece: greek
  Wales: welsh
  Scotland: scottish
  Switzerland: swiss
  Afghanistan: afghan
  Norway: norwegian
  Denmark: danish
  Finland: finnish
  Thailand: thai
  Lebanon: lebanese
  Portugal: portuguese
