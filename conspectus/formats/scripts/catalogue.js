// The index that document/index.py packs into the page, and the articles in it that meet some conditions.
function unpack(packed) {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

async function openCatalogue(packed) {
  const index = Object.assign({}, ...(await Promise.all(packed.split(" ").map(unpack))));
  const { sections, stories, names } = index;
  const columns = { ...index.articles, ...index.places };
  const sectionsById = new Map(sections.map((section) => [section.id, section]));
  const articles = columns.title.map((title, at) => ({
    at,
    title,
    id: columns.id[at],
    lead: columns.lead[at],
    day: columns.day[at],
    url: columns.url[at],
    added: columns.added[at],
    source: index.outlets[columns.source[at]],
    outlets: columns.outlets[at].map((outlet) => index.outlets[outlet]),
    names: columns.names[at].map((name) => names[name]),
    phrases: [],
    label: index.labels[columns.label[at]],
    story: stories[columns.story[at]],
    section: sections[columns.section[at]],
  }));

  const within = (section, id) => section && (section.id === id || within(sectionsById.get(section.parent), id));
  const tests = {
    story: (article, id) => article.story?.id === id,
    section: (article, id) => within(article.section, id),
    name: (article, name) => article.names.some((own) => own.name === name),
    outlet: (article, outlet) => article.outlets.includes(outlet),
    label: (article, label) => article.label === label,
    since: (article, day) => article.day && article.day >= day,
    until: (article, day) => article.day && article.day <= day,
    added: (article) => article.added,
  };

  let entries = null;
  function searchable() {
    const { phrase: phrases, steps } = index.phrases;
    phrases.forEach((phrase, nth) => {
      let at = 0;
      for (const step of steps[nth]) articles[(at += step)].phrases.push(phrase);
    });
    const folded = new Map([
      ...names.map((name) => [name, search.fold([name.name, ...name.aliases, ...name.known].join("\n"))]),
      ...index.outlets.map((outlet) => [outlet, search.fold(outlet)]),
    ]);
    const days = new Map([...new Set([...columns.day, ...stories.map(({ date }) => date)])].map((day) => [day, spellings(day)]));
    return [
      ...sections.filter(({ kind }) => kind === "topic").map((section) => search.entry({ section }, section.title, section.text)),
      ...stories.map((story) => search.entry({ story }, story.title, story.text, [days.get(story.date)])),
      ...names.map((name) => search.entry({ name }, name.name, "", [folded.get(name)])),
      ...articles.map((article) => {
        const tags = [...article.names, ...article.outlets].map((tag) => folded.get(tag));
        return search.entry({ article }, article.title, article.lead, [...tags, search.fold(article.phrases.join("\n")), days.get(article.day)]);
      }),
    ];
  }

  function spellings(day) {
    if (!day) return "";
    const [number, month, year] = dayInWords(day).split(" ");
    const worded = [month, month.slice(0, 3)].flatMap((name) => [`${number} ${name} ${year}`, `${name} ${number} ${year}`]);
    return search.fold([day, ...worded].join("\n"));
  }

  // Any word is capitalized where it opens a sentence. The first leads show which are ordinary ones.
  let ordinary = null;
  const isName = (phrase) =>
    index.capitalsAreNames && !(ordinary ??= new Set(columns.lead.slice(0, 5000).join(" ").split(/[ ,.]/))).has(phrase.toLowerCase());

  return {
    ...index,
    isName,
    articles,
    prepare: () => (entries ??= searchable()),

    // With `q`, the articles come best first, and `hits` has the other things that match; without, by date.
    select(wanted) {
      const { query, hits = [] } = wanted.q ? search.find(this.prepare(), wanted.q) : {};
      const conditions = Object.keys(tests).filter((name) => name in wanted);
      const found = (query ? hits.map(({ article }) => article).filter(Boolean) : articles).filter((article) =>
        conditions.every((name) => tests[name](article, wanted[name])),
      );
      if (wanted.order === "oldest") found.sort((a, b) => a.at - b.at);
      if (wanted.order === "newest") found.sort((a, b) => !a.day - !b.day || b.at - a.at);
      return { query, conditions, articles: found, hits: conditions.length ? [] : hits };
    },
  };
}
