// How each block of blocks.py looks on paper. The tree arrives as JSON: its strings are placed, never evaluated.
#import "charts.typ": accent, bar, draw, muted, rule
#let (doc, anchors, topics, start) = json(bytes(sys.inputs.tree))
#let points = float(sys.inputs.points)
#let compact = doc.compact

#set document(title: doc.title, date: none)
#set text(font: "Libertinus Serif", size: points * 1pt, lang: doc.language, ligatures: false)
#set par(leading: if compact { 0.55em } else { 0.6em }, spacing: if compact { 0.6em } else { 0.7em })
#let meta(body) = text(size: 0.82em, weight: "regular", fill: muted, body)
#set page(
  paper: "a4",
  margin: if compact { (x: 2cm, top: 1.8cm, bottom: 2cm) } else { (x: 2.4cm, top: 2cm, bottom: 2.2cm) },
  footer: context meta[#doc.title #h(1fr) #counter(page).display("1 / 1", both: true)],
)
#show heading: set text(size: 11.5pt, fill: accent)
#show heading: set block(above: 1.4em, below: 0.6em)
#show heading.where(level: 2): set text(size: 13.5pt)
#show heading.where(level: 1): set text(size: 17pt, fill: black) if not compact
#show heading.where(level: 1): it => if compact {
  block(above: 1.3em, below: 0.8em, sticky: true, width: 100%, stroke: (bottom: 0.6pt + accent), inset: (bottom: 4pt), text(size: 12pt, it.body))
} else {
  block(width: 100%, stroke: (top: 1pt), inset: (top: 8pt), sticky: true, it)
}
#show outline.entry.where(level: 1): set text(weight: "bold")

// Lines

#let to(anchor, body) = if anchor != none and anchor in anchors { link(label(anchor), body) } else { body }
#let mark(anchor) = if anchor != none [#metadata(none)#label(anchor)]
#let looks = (
  strong: strong,
  italic: emph,
  quiet: meta,
  marked: highlight,
  flag: it => highlight(fill: rgb("#fbeeb8"), text(size: 0.8em, fill: black, weight: "bold", it)) + h(0.4em),
  label: it => it + ":",
  name: it => text(fill: accent, strong(it)),
  quotation: it => "“" + it + "”",
)
#let spark(heights) = box(stroke: (bottom: rule), width: 32pt, height: 6pt, for (at, height) in heights.enumerate() {
  let width = 32pt / heights.len()
  if height > 0 { place(bottom, dx: at * width, rect(width: 0.8 * width, height: calc.max(height, 0.1) * 6pt, fill: accent)) }
})
#let words(parts) = [] + for part in parts.filter(part => part != none) {
  if type(part) == str { part } else if part.type == "Count" { part.text } else if part.type == "Span" {
    let body = looks.at(part.look, default: it => it)(part.text)
    if part.url == none { to(part.to, body) } else if part.look == "title" and not compact {
      link(part.url, text(fill: accent, body))
    } else { link(part.url, body) }
  } else if part.type == "Citation" {
    let number = str(part.number)
    to("ref-" + number, super(typographic: false, size: 0.65em, text(fill: accent, weight: "regular", "\u{202f}" + number)))
  } else if part.type == "Spark" { [ ] + spark(part.heights) } else {
    mark(part.anchor) + if part.quiet { meta(words(part.parts)) } else { words(part.parts) }
  }
}
#let aside(parts) = if parts.len() > 0 { box(meta(words(parts))) }
#let kicker(body) = block(above: 2em, below: 0.9em, sticky: true, text(size: 10pt, weight: "bold", fill: muted, body))
#let hanging(width, margin, body, below: 0.6em) = block(below: below, breakable: false, grid(columns: (width, 1fr), margin, body))

// Blocks that hold no others

#let paragraphs = (
  summary: it => block(stroke: (left: 1pt + accent.lighten(60%)), inset: (left: 5pt, y: 1pt), it),
  dek: it => block(sticky: true, emph(it)),
  lead: it => block(above: 1.1em, below: 0.6em, sticky: true, it),
  facts: it => par(text(size: 11pt, fill: muted, it)),
  meta: it => par(meta(it)),
  help: it => par(meta(it)),
  byline: it => block(sticky: true, below: 0.7em, meta(it)),
  notice: it => par(text(fill: rgb("#9a4a08"), it)),
)

#let entry(it) = {
  let opening = mark(it.anchor) + words((it.flag,))
  if it.when != none { opening += text(size: 0.85em, fill: accent, weight: "bold", it.when) + h(0.5em) }
  if it.headline != none { opening += strong(it.headline) + words((it.citation,)) + h(0.5em) }
  if it.apart {
    block(above: 1.3em, below: 0.65em, sticky: true, opening + aside(it.facts))
    par(justify: true, words(it.prose))
  } else { par[#opening#words(it.prose) #aside(it.facts)] }
}

#let references(items) = {
  let number(item) = item.margin + mark(item.anchor)
  let body(item) = [#words(item.head) #text(fill: muted, words(item.aside))]
  if compact {
    set text(size: 7.5pt)
    set par(leading: 0.45em)
    let halves = items.chunks(calc.ceil(items.len() / 2))
    grid(columns: (1fr, 1fr), column-gutter: 0.6cm, ..halves.map(half => half.map(it => hanging(1.9em, number(it), body(it), below: 0.55em)).join()))
  } else {
    set text(size: 8.5pt)
    set par(hanging-indent: 2.4em, spacing: 0.6em)
    for item in items { par(box(width: 2.4em, number(item)) + body(item)) }
  }
}

#let listing((role, items, ..)) = if role == "references" { references(items) } else if role == "spread" {
  grid(columns: (1fr, auto), align: (left, right), gutter: 7pt, ..items.map(it => (words(it.head), meta(words(it.aside)))).flatten())
} else {
  for (at, item) in items.enumerate() {
    let (head, facts) = (mark(item.anchor) + words(item.head), aside(item.aside))
    let lines = item.lines.map(line => linebreak() + words(line)).join()
    if role == "ranked" { block(below: 1em, breakable: false)[#head #h(1fr) #facts#lines] }
    else if role == "news" { block(below: 1em, breakable: false)[#head #h(0.5em, weak: true)#facts#lines] }
    else if role == "headlines" { block(below: 1em)[#strong(head) \ #facts#lines] }
    else if role == "points" { hanging(1.5em, text(fill: accent, strong(str(at + 1))), [#head#lines #facts], below: 1.05em) }
    else {
      set text(size: 9.5pt) if compact
      let (width, margin) = if item.margin == none { (1em, "•") } else { (2.1cm, item.margin) }
      hanging(width, text(fill: accent, margin), [#head #facts#lines])
    }
  }
}

#let tabulate(it) = {
  let rows = it.rows.map(row => row.map(cell => words(cell.parts)))
  if it.caption.len() > 0 { block(sticky: true, meta(words(it.caption))) }
  if it.role == "shares" {
    for (row, cells) in rows.zip(it.rows) { bar(row.first(), row.last(), cells.first().bar, inset: 4.5pt) }
  } else if it.role == "pairs" {
    set text(size: 8pt, fill: muted)
    let thirds = rows.map(row => row.join(" = ")).chunks(calc.ceil(rows.len() / 3))
    grid(columns: (1fr,) * 3, column-gutter: 8pt, ..thirds.map(third => third.join(linebreak())))
  } else {
    let (count, bare) = (rows.first().len(), it.role == "headlines")
    let widest = if count == 1 or 1 in it.numeric { 0 } else { 1 }
    table(
      columns: range(count).map(at => if at == widest { 1fr } else if bare and at == 0 { 2.8cm } else { auto }),
      align: range(count).map(at => if at in it.numeric { right } else { left }),
      stroke: if bare { none } else { (x, y) => (bottom: rule) },
      inset: (left: 0pt, right: 12pt, y: if bare { 2pt } else { 4pt }),
      ..if not bare and it.head.len() > 0 { (table.header(..it.head.map(cell => meta(words(cell.parts)))),) },
      ..rows.flatten(),
    )
  }
}

#let contents(title) = {
  set text(size: 9pt)
  let listed(target) = outline(title: none, indent: 1em, depth: 2, target: target)
  let half = topics.slice(calc.div-euclid(topics.len() + 1, 2)).find(topic => topic.level == 1)
  block(breakable: topics.len() > 80, above: 2em, below: 2em, {
    kicker(title)
    // Two halves side by side would each run on to the next page, out of order.
    if topics.len() > 80 { columns(2, gutter: 0.8cm, listed(heading)) } else if half == none or topics.len() < 12 { listed(heading) } else {
      grid(
        columns: (1fr, 1fr),
        column-gutter: 0.8cm,
        listed(selector(heading).before(label(half.anchor), inclusive: false)),
        listed(selector(heading).after(label(half.anchor))),
      )
    }
  })
}

#let simple = (
  Title: it => {
    if it.above.len() > 0 { kicker(words(it.above)) }
    block(below: if compact { 0.9em } else { 1.2em }, text(size: if compact { 22pt } else { 26pt }, weight: "bold", it.text))
  },
  Heading: it => if it.role == "kicker" { kicker(it.text) } else if it.role == "label" {
    block(sticky: true, below: 0.7em, meta(strong(it.text)))
  } else { heading(level: 3, outlined: false, it.text) },
  Text: it => paragraphs.at(it.role, default: par)(words(it.parts)),
  Quotation: it => text(size: 9pt, hanging(3.1cm, text(fill: muted, [#it.margin]), [#words(it.parts) #aside(it.aside)])),
  Charts: it => block(above: 1em, grid(columns: (1fr,) * it.across, gutter: 14pt, ..it.charts.map(draw))),
  Contents: it => contents(it.title),
  Entry: entry,
  Listing: listing,
  Table: tabulate,
)

// Blocks that hold others

#let pages-so-far = context [#metadata(here().page() - if start == none { 0 } else { locate(label(start)).page() - 1 }) <pages>]
#let groups = (
  header: it => text(size: 10pt, it),
  group: it => line(length: 100%, stroke: rule) + it,
  names: it => line(length: 100%, stroke: rule) + it,
  small: it => block(breakable: false, width: 100%, stroke: (top: rule), inset: (top: 4pt), above: 7pt, text(size: 8.5pt, it)),
  body: it => { set par(spacing: 1.1em); it + pages-so-far + v(1.5em) },
  paged-body: it => pagebreak() + it + pages-so-far + v(1.5em),
  column-body: it => {
    set page(columns: 2, margin: (x: 1.7cm, top: 1.7cm, bottom: 2cm))
    set par(leading: 0.5em, spacing: 0.95em)
    show heading.where(level: 1): set text(size: 14pt)
    show heading.where(level: 2): set text(size: 11pt)
    show heading.where(level: 2): set block(above: 1.2em, below: 0.5em)
    it + pages-so-far
  },
)

#let render(blocks) = [] + for it in blocks {
  if it.type == "Part" {
    let minor = it.role == "minor"
    let title = heading(level: it.level, outlined: not minor, [#if minor [• ]#it.title#words(it.after_title)])
    if it.anchor == none { title } else [#title#label(it.anchor)]
    render(it.blocks)
  } else if it.type == "Fold" { block(sticky: true, meta(it.summary)) + render(it.blocks) }
  else if it.type != "Group" { simple.at(it.type)(it) }
  else if it.role in ("beside", "sidebar") {
    let widths = (if it.role == "sidebar" { 9fr } else { 6fr }, 5fr)
    grid(columns: widths, column-gutter: 0.8cm, inset: (top: 1.6em), ..it.blocks.map(half => render((half,))))
  } else { groups.at(it.role, default: it => it)(render(it.blocks)) }
}

#render(doc.blocks)
#if start == none { pages-so-far }
