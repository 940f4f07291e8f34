"use strict";
const one = (selector, within = document) => within.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

// Citations. The card is moved next to its number, so that Tab leads on to the article's link.
const card = one("#source");
let shown = null;
let pinned = false;
let timer = 0;

function closeCard() {
  clearTimeout(timer);
  shown?.setAttribute("aria-expanded", "false");
  shown?.removeAttribute("aria-describedby");
  shown = null;
  pinned = false;
  card.hidden = true;
  document.body.append(card);
}

function openCard(cite) {
  clearTimeout(timer);
  if (cite === shown) return;
  closeCard();
  shown = cite;
  const sentence = document.createElement("mark");
  sentence.textContent = cite.dataset.text;
  one(".about", card).replaceChildren(...one(cite.hash).cloneNode(true).childNodes);
  one(".passage", card).replaceChildren(cite.dataset.before, sentence, cite.dataset.after);
  cite.setAttribute("aria-expanded", "true");
  cite.setAttribute("aria-describedby", card.id);
  cite.after(card);
  card.hidden = false;
  const at = cite.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = card;
  const column = one("main").getBoundingClientRect();
  const above = at.bottom + height + 20 > innerHeight && at.top > height + 20;
  const left = Math.min(at.left - width / 2, column.right - width);
  card.style.left = `${scrollX + Math.max(left, column.left)}px`;
  card.style.top = `${scrollY + (above ? at.top - height - 8 : at.bottom + 12)}px`;
  // On a phone the card is a sheet at the foot of the screen, which must not cover its sentence.
  const covered = at.bottom + 24 - card.getBoundingClientRect().top;
  if (getComputedStyle(card).position === "fixed" && covered > 0) scrollBy(0, covered);
}

document.addEventListener("pointerover", ({ target, pointerType }) => {
  if (pointerType === "touch" || pinned) return;
  clearTimeout(timer);
  if (target.matches(".cite")) openCard(target);
  else if (shown && shown !== document.activeElement && !card.contains(target)) timer = setTimeout(closeCard, 250);
});
document.addEventListener("focusin", ({ target }) => {
  // A tap opens the card on its click: opened sooner, the card could come up under the finger and take it.
  if (target.matches(".cite:focus-visible")) openCard(target);
  else if (shown && target !== shown && !card.contains(target)) closeCard();
});
document.addEventListener("click", (event) => {
  const cite = event.target.closest(".cite");
  if (cite) event.preventDefault();
  if (cite && !(pinned && cite === shown)) {
    openCard(cite);
    pinned = true;
  } else if (shown && !card.contains(event.target)) closeCard();
});

// Search keeps the stories and references that hold every word.
const box = one("nav input");
const references = one("#references details");
const fold = (text) => text.toLowerCase().replaceAll("’", "'");
const topics = [];
for (const element of all(".topic")) {
  const depth = Number(element.dataset.depth);
  const parent = topics.findLast((topic) => topic.depth < depth);
  topics.push({ element, depth, parent, path: `${parent?.path ?? ""} ${one(".heading a", element).textContent}` });
}
const stories = topics.flatMap((topic) =>
  all("article", topic.element).map((element) => {
    const parts = all(".headline > :first-child, .sentence", element).map((part) => part.textContent);
    return { element, topic, text: fold([topic.path, ...parts].join(" ")) };
  }),
);
const articles = all("#references li").map((element) => ({ element, text: fold(element.textContent) }));

function highlight(words) {
  const found = new Highlight();
  for (const part of all(".heading a:first-child, .headline > :first-child a, .sentence, li cite, li bdi")) {
    const text = fold(part.textContent);
    if (text.length !== part.firstChild?.length) continue;
    for (const word of words) {
      for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + word.length)) {
        const [startContainer, endContainer] = [part.firstChild, part.firstChild];
        found.add(new StaticRange({ startContainer, startOffset: at, endContainer, endOffset: at + word.length }));
      }
    }
  }
  CSS.highlights.set("found", found);
}

function search(query) {
  closeCard();
  box.value = query;
  const words = fold(query).split(/[\s"]+/).filter(Boolean);
  const searching = words.length > 0;
  const keep = (entries) =>
    entries.filter(({ element, text }) => !(element.hidden = !words.every((word) => text.includes(word))));
  const [kept, cited] = [keep(stories), keep(articles)];
  for (const { element } of topics) element.hidden = searching;
  for (const story of kept) for (let topic = story.topic; topic; topic = topic.parent) topic.element.hidden = false;
  references.open = searching;
  references.parentElement.hidden = searching && !cited.length;
  document.body.classList.toggle("searching", searching);
  one("#found").textContent = searching
    ? `Found in ${kept.length} of ${stories.length} stories and ${cited.length} of ${articles.length} references.`
    : "";
  if (CSS.highlights) highlight(words.filter((word) => word.length > 1));
}

box.addEventListener("input", () => {
  search(box.value);
  scrollTo(0, 0);
});

// The outline marks the section being read; on a phone it folds away.
const toggle = one("nav button");
const outline = one("#outline");
const stops = all("a", outline).map((link) => ({ link, target: document.getElementById(link.hash.slice(1)) }));
let current = null;

function markPlace() {
  const line = innerHeight / 4;
  const { link } =
    stops.findLast(({ target }) => target.offsetHeight && target.getBoundingClientRect().top < line) ?? stops[0];
  if (link === current) return;
  current?.removeAttribute("aria-current");
  (current = link).setAttribute("aria-current", "location");
  const offset = link.offsetTop - outline.offsetTop - outline.scrollTop;
  if (offset < 0 || offset > outline.clientHeight - 60) outline.scrollTop += offset - outline.clientHeight / 2;
}

toggle.addEventListener("click", () => {
  toggle.setAttribute("aria-expanded", toggle.getAttribute("aria-expanded") === "false");
});
outline.addEventListener("click", ({ target }) => {
  if (!target.closest("a")) return;
  toggle.setAttribute("aria-expanded", "false");
  if (box.value) search("");
});
document.addEventListener("scroll", markPlace, { passive: true });
document.addEventListener("keydown", (event) => {
  if (event.key === "/" && event.target !== box) {
    event.preventDefault();
    box.focus();
  } else if (event.key === "Escape") {
    toggle.setAttribute("aria-expanded", "false");
    if (card.contains(document.activeElement)) shown.focus();
    if (shown) closeCard();
    else if (box.value) search("");
  }
});
one(".tools").hidden = false;
markPlace();
