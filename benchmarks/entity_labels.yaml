# Model-labelled types of the names that benchmarks/entities.py meets. = joins the names of one entity.
# Characters in fiction count as people, and clubs, bands and seats of government as organizations.
person: >-
  Aaron Hernandez; Abdu Rabu Mansour Hadi = Abdu Rabu = Mansour Hadi; Abu Bakr al-Baghdadi; Alan Milburn; Alex
  Ferguson; Alexander Downer; Anderson Cooper; Andi Beyer; Andreas Lubitz; Andy Bichel; Andy Robinson; Andy Roddick
  = Roddick; Angela Merkel; Anthony Zinni; Ariel Sharon; Barack Obama = Obama; Bashar al-Assad; Ben; Benjamin
  Netanyahu = Netanyahu; Bill; Bill Clinton; Boris Nemtsov; Brett Lee; Brian O'Driscoll; Brown; Charles Clarke;
  Charles Kennedy; Clayton Cramer = Clayton E. Cramer; Clive Woodward; Darren Gibbons; Darren Wilson; Daryl Williams
  = Williams; David Blunkett; David Hicks; David Koresh; David Sternlight = David Sternlight Great; Devin Nunes;
  Donald Trump = Trump = Donald Trump's; Dzhokhar Tsarnaev; Elizabeth Warren; Enda Kenny; Eric Holder; Evelyn
  Conlon; Falconer; Francis; Francois Hollande; Frank O'Dwyer; Freddie Gray; Geert Wilders = Wilders; George W Bush
  = George W. Bush = Bush; Glenn McGrath; Gordon Brown; Greg Botelho; Harry Potter; Henry Spencer; Hillary Clinton =
  Clinton; Holmes; Jack Straw; Jacques Kallis; Janet Reno; Jason; Jason Gillespie; Jeb Bush; Jeff Sessions; Jesus
  Christ = Jesus; Jim; John E. King; John Howard; John Kerry; Johnson; Jon Livesey; Jose Mourinho; Katerina Thanou;
  Ken Arromdee; Kenteris; Kim Jong Un; Kislyak; Lee; Lleyton Hewitt; Luke; Marco Rubio; Mario; Mark Oaten; Mark
  Rutte = Rutte; Martin Scorsese; Mary; Michael A. Covington; Michael Brown; Michael Flynn; Michael Howard; MICHAEL
  PANAYIOTAKIS; Michael Slager; Mickey; Mike Cobb; Mike Pence; Mitt Romney; Odin Lloyd; Oliver Letwin; Osama bin
  Laden = bin Laden = Osama bin Laden's; Paul Ryan; Peter Hollingworth; Philip Ruddock; Phill Hallam-Baker; Rand
  Paul; Ray Charles; Reagan; Recep Tayyip Erdogan; Rex Tillerson; Ricky Ponting; Robert Hill = Hill; Roger Federer;
  Russ Sharp; Saddam Hussein; Sahak Melkonian -; Scott Walker; Sean Spicer; Serdar Argic; Shane Warne; Shaun
  Pollock; Shinzo Abe; Stephanie Rawlings-Blake; Steven Gerrard; Tamerlan; Ted; Ted Cruz; Theresa May; Tony Blair =
  Blair; Vladimir Putin = Putin; Walter Scott = Scott; Xi Jinping; Yasser Arafat = Arafat = Yasser Arafat's
organization: >-
  ABC; ABC News; AFP; Al Jazeera = Al Jazeera's; al Qaeda = Al Qaeda; Amphenol; Ansett; Apple; Arsenal; ASIO;
  Associated Press; ATF = BATF; Australian Federal Police; Australian Government = Federal Government = The Federal
  Government = Government; BBC = BBC News = BBC Radio 4's; Bell-Northern Research; BMW; Boko Haram; Cabinet; Center
  for Policy Research; Chelsea; China Daily = China Daily European Weekly; CNN; Congress; Conservative Party;
  Democratic Party; DW; EFF; ESPN; European Union = EU = the European Union; Facebook; Fatah; FBI; FCC; FDA; Foreign
  Ministry; Fox News; Google; Hamas; HIH; Home Office; House; House of Commons; House of Lords = the House of Lords;
  Houthi; HP; Human Rights Watch; IBM; Indian Parliament = the Indian Parliament; Industrial Relations Commission =
  the Industrial Relations Commission; Intel; ISIS = ISIL = Islamic State; Islamic Jihad; Justice Department = U.S.
  Justice Department; Kremlin; Labor Party = Labor; Labour Party = Labour; Liberal Democrats; Liverpool; Malaysia
  Airlines; Manchester United; Microsoft; Motorola; NASA; NATO; NBC; New York Times = The New York Times; Newcastle;
  NFL; NHL; Northern Alliance = the Northern Alliance; NRA; NSA; Palestinian Authority = the Palestinian Authority;
  Parliament; Pentagon; Qantas; Republican Party = GOP; Reserve Bank; Reuters; Rural Fire Service; Senate; Sony;
  State Department = U.S. State Department = State; Supreme Court = U.S. Supreme Court; Taliban; TASS; The
  University of Georgia; U.S. Air Force; U.S. Navy; U2; UNHCR; United Nations = UN = U.N. = the United Nations;
  Washington Post; White House = the White House = The White House; YouTube
place: >-
  Adelaide; Afghanistan; Athens; Atlanta; Australia; Austria; Azerbaijan; Barcelona; Beijing; Boston; Brisbane;
  California; Canada; Chicago; China; Colorado; England; Europe; Florida; France; Gaza; Georgia; Germany; Hollywood;
  Houston; India; Iran; Iraq; Ireland; Israel; Italy; Japan; Kabul; Libya; London; Los Angeles = LA; Massachusetts;
  Melbourne; Middle East; Moscow; New South Wales; New York; New Zealand; Newcastle; Northern Ireland; Ontario;
  Pakistan; Paris; Perth; Pittsburgh; Quebec; Queensland; Rome; Russia; Scotland; Seattle; South Africa; South
  Australia; South Carolina; Spain; Switzerland; Sydney; Syria; Texas; Toronto; Turkey; Ukraine; United Kingdom = UK
  = Britain; United States = the United States = US = U.S. = America; Victoria; Waco; Wales; Washington; West Bank =
  the West Bank; Yemen
