# Model-labelled, each read in its context. Article, offset and speaker: right, or what is wrong.
news-articles.jsonl.gz:
  3605 6840 Mario Diaz-Balart: right
  3570 1220 Carolyn Maloney: right
  53 3526 Cy Winter: right
  3430 3689 Alyssa Milano: right
  3035 2272 Victor Gao: right
  2428 2902 Rachel Stockman: right
  2992 914 Mike Pence: right
  1768 5728 Kevin DeGood: right
  2500 2267 Zaki Lababidi: right
  2780 2210 Rob McBride: right
  1462 1736 Cathleen Thomas: right
  1499 1176 Chris Gunson: right
  1887 814 Cheney Mason: right
  3466 3540 Oleg Kashin: right
  3419 317 Devin Nunes: right
  2723 3436 Rex Tillerson: right
  2132 118 Donald Trump: right
  3483 1084 Yogi Adityanath: right
  395 1101 Xie Zhong: right
  2637 1517 Sean Connolly: right
allsides-news.jsonl.gz:
  KVPbP0uaUqu04gEc 5094 David J. Shulkin: right
  9hhsAhZeZyBgMzjH 2326 Phil Gramm: right
  jiVbBDDvPFNxBexQ 8819 Jeff Weaver: right
  DZ4gWbbRTTdbblLQ 2653 Jose E. Serrano: right
  jm0LXKTGuk5mx71E 2321 Mitch McConnell: right
  ts8IdlVS6VxeF6Yc 5488 Delaney Tarr: right
  Z27wcSieM7LmLAm8 5297 Elizabeth Warren: right
  uQbxRjOTiSDYCNSc 2295 Mitt Romney: right
  pAeCdZW8Os83u33n 2286 Cleta Mitchell: right
  fjZBAQrFhRsOp0kD 2305 Lawrence Joyce: right
  KcOWn2QQmeJQgc6C 1703 Jack Reed: a programme's title, and no quotation
  4qPeavKTFThPB0y3 5906 Donald Trump: right
  HiuXRS48VGE6J4T1 1688 Rob Witter: right
  MO1Hnryh2rjemv5n 415 Rand Paul: his staff speak
  SzlsW46tja8AnN6i 3282 Donald Trump: right
  4oLC967I2o5RS6XP 2243 Denise Gilman: right
  N7QX81vmkGNJXlN1 860 John Carey: right
  QtZ6Y1CP9JnkNQem 3665 John Cornyn: right
  Kc9ncL4T0FKyFgjO 4139 TJ Tu: right
  DUHsoEvN2Uc9fB9N 2141 Paul Ryan: right
  dykPfhIiHFLEo5vA 7408 Harry Reid: right
  0y1VHKZZxya2h0E0 3147 Steve Daines: right
  xAXTj7JW8JdXEP01 2501 Michael Anton: right
bbc-news.jsonl.gz:
  entertainment/085 1410 Vinod Pande: right
  entertainment/319 825 Simon Fuller: right
  sport/466 1921 Andy Roddick: right
  sport/087 537 Hayley Yelling: right
  entertainment/289 868 Nigel McCune: right
  entertainment/268 1232 Ozzy Osbourne: right
  tech/106 814 Rohit Gupta: right
  business/236 840 Carl Clump: right
  politics/218 486 Tony Blair: right
  business/345 1093 Glenn Maguire: right
  politics/198 623 Andy Hayman: right
  politics/193 2894 Mark Oaten: right
  business/361 1048 Lynn Franco: right
  sport/251 2332 Gerald Krasner: right
  tech/082 972 Fred Hasson: right
  sport/235 3144 Alex Ferguson: right
  business/145 1371 Evan Mann: right
  politics/190 543 Michael Howard: right
  politics/241 640 Tom McCabe MSP: right
  tech/281 1143 Graham Cluley: right
multi-news.jsonl.gz:
  e938aa4da9ec12d6 1392 Bashir Hangi: right
  2346492191f355ed 4615 Colleen Keller: right
  b614820b1eedec80 6951 Davd Shaff: right
  f5cb169ccbed4f8d 4867 Kenneth Moch: right
  88631c804f097efb 4408 Orest Rudzik: right
  bb2f3e69f445e6c4 18173 Henry Harteveldt: right
  348357789b1ce50b 7267 Tony Montana: right
  bad1e3a60dbc532a 1384 Jeff Sarpong: right
  8f512ff62ab4a69b 4932 David Bianculli: right
  88631c804f097efb 3414 Mary Ann Dewey-Plante: right
  277ce57c2b27852c 15835 Sarah Palin: right
  b2c280c5ff87004e 3646 Paul DerOhannesian: right
  8f512ff62ab4a69b 2000 David Friedman: right
  e45abfcb82a3c862 2393 Darrin Annussek: right
  183d3bfe46647cd7 5820 John Corina: right
  cde1b291ab8ec7ae 1811 Shinji Nishimoto: right
  87539dc9e35cf94e 7991 Natalie Prosin: right
  2ef0d1f906c341ed 12855 Peter Strella: right
  f5cb169ccbed4f8d 3076 Kenneth Moch: right
  8f512ff62ab4a69b 4622 David Friedman: right
  32350309f0cb915f 4831 Ariel Winter: right
  78303e2cb9fce712 28877 William Hague: right
exports/proquest-toronto-star.txt:
  2617807783 5754 New South Wales Health: right
  2625974259 3626 David Hopkinson: right
  2623021353 2678 Erin O’Toole: right
  2626290726 893 Joël Lightbound: right
  2632701551 50690 Fumio Kishida: right
  2632197810 9659 Zoya Vorobey: right
  2624766590 1004 Alexandra Hilkene: right
  2631805534 752 Doug Ford: right
  2635710665 755 Andrea Horwath: right
  2632197810 20029 Edwin Lyman: right
  2629089716 1212 Todd Smith: right
  2623149692 709 Michael Balagus: right
  2630322184 5961 Steve Bell: right
  2619116436 1831 Keir Starmer: right
  2625625089 5951 Kyle Seeback: right
  2635710665 2365 Sylvia Jones: right
  2632701551 45325 Jens Stoltenberg: right
  2620962137 29210 Kristen Nordlund: right
  2627071081 19799 Matshidiso Moeti: right
  2631904417 1227 Faisal Hassan: right
