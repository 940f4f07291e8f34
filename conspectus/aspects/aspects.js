const find = document.getElementById("find");
const rows = document.querySelectorAll("#overview tbody tr");
const sections = [...document.querySelectorAll("section")];
const lists = sections.map((section) =>
  [...section.querySelectorAll(".texts li")].map((item) => [item, item.querySelector(".text").textContent.toLowerCase()]),
);
const scope = document.querySelector(".unlisted") ? " among those listed on this page" : "";

find.hidden = false;
find.addEventListener("input", () => {
  const words = find.value.toLowerCase().split(/\s+/).filter(Boolean);
  const searching = words.length > 0;
  let total = 0;
  sections.forEach((section, at) => {
    let matches = 0;
    for (const [item, text] of lists[at]) {
      item.hidden = !words.every((word) => text.includes(word));
      if (!item.hidden) matches += Number(item.dataset.copies);
    }
    section.hidden = rows[at].hidden = searching && !matches;
    section.querySelector("details").open = searching && find.value.length > 2;
    rows[at].querySelector(".matches").textContent = matches.toLocaleString("en");
    total += matches;
  });
  for (const cell of document.querySelectorAll(".matches")) cell.hidden = !searching;
  document.getElementById("families")?.toggleAttribute("hidden", searching);
  const found = `${total.toLocaleString("en")} ${total === 1 ? "text matches" : "texts match"}${scope}.`;
  document.getElementById("found").textContent = searching ? found : "";
});
