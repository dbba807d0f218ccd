// A result as elements. Strings only ever become text nodes, so markup in them stays text.

const NEEDS = {
  required: "Required",
  preferred: "Preferred",
  unspecified: "Need not stated",
  negated: "Not needed",
};

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

function highlight(mention, ...children) {
  return element("mark", `${mention.kind} ${mention.need}`, ...children);
}

/** The text with a mark for each mention. One that crosses another's end gets several marks. */
export function markedText(text, mentions) {
  const characters = Array.from(text); // offsets count code points, and strings UTF-16 units
  const upcoming = mentions
    .map((mention, number) => ({ ...mention, number }))
    .sort((a, b) => b.start - a.start || a.end - b.end || b.number - a.number);
  const edges = new Set([0, characters.length, ...mentions.flatMap((m) => [m.start, m.end])]);
  const cuts = [...edges].sort((a, b) => a - b);
  const root = document.createDocumentFragment();
  const open = [];
  const innermost = () => open.at(-1)?.node ?? root;

  cuts.slice(0, -1).forEach((cut, index) => {
    const ended = open.findIndex(({ mention }) => mention.end <= cut);
    const closed = ended < 0 ? [] : open.splice(ended);
    const starting = closed.map(({ mention }) => mention).filter(({ end }) => end > cut);
    while (upcoming.at(-1)?.start === cut) starting.push(upcoming.pop());
    for (const mention of starting) {
      const node = highlight(mention);
      node.dataset.mention = mention.number;
      innermost().append(node);
      open.push({ mention, node });
    }
    innermost().append(characters.slice(cut, cuts[index + 1]).join(""));
  });
  return root;
}

export function summary({ mentions, language }) {
  const counted = mentions.filter(({ need }) => need !== "negated");
  const concepts = new Set(counted.flatMap(({ links }) => links.map(({ uri }) => uri)));
  return Object.entries({
    Found: mentions.length,
    Concepts: concepts.size,
    Unlinked: mentions.filter(({ links }) => !links.length).length,
    Language: languageName(language),
  }).map(([name, value]) => element("div", "", element("dt", "", name), element("dd", "", value)));
}

function languageName(code) {
  try {
    return new Intl.DisplayNames("en", { type: "language" }).of(code);
  } catch {
    return code;
  }
}

/** A table for each need. */
export function mentionTables(mentions) {
  if (!mentions.length) return [element("p", "none", "No skills were found in this text.")];
  return Object.entries(NEEDS).flatMap(([need, name]) => {
    const rows = mentions.flatMap((m, number) => (m.need === need ? [row(m, number)] : []));
    if (!rows.length) return [];
    const caption = element("caption", "", needBadge(need, name), ` ${rows.length}`);
    const heads = ["Mention", "Concept"].map((title) =>
      element("th", "", element("div", "line", title, element("span", "", "Score"))),
    );
    const table = element("table", "", caption, element("thead", "", element("tr", "", ...heads)));
    const body = table.createTBody();
    for (const each of rows) body.append(each);
    return [table];
  });
}

function row(mention, number) {
  const button = element("button", "", highlight(mention, mention.text));
  button.append(element("span", "unseen", `, ${mention.kind}`));
  const node = element(
    "tr",
    "",
    element("td", "", element("div", "line", button, score(mention.score))),
    element("td", "", ...links(mention)),
  );
  node.dataset.mention = number;
  return node;
}

export function detail(mention) {
  const kind = mention.kind === "skill" ? "Skill" : "Knowledge";
  const facts = mention.score === null ? kind : `${kind}, score ${mention.score.toFixed(2)}`;
  return [
    element("p", "wording", mention.text),
    element("p", "facts", needBadge(mention.need, NEEDS[mention.need]), ` ${facts}`),
    ...links(mention),
  ];
}

function needBadge(need, name) {
  return element("span", `need ${need}`, name);
}

function links(mention) {
  if (!mention.links.length) return [element("div", "line unlinked", "No concept fits")];
  return mention.links.map((link) => {
    const concept = element("span", "", conceptName(link));
    if (link.part) concept.append(element("small", "", `for “${link.part}”`));
    return element("div", "line", concept, score(link.score));
  });
}

function conceptName({ uri, label }) {
  // A user's taxonomy can have any id, `javascript:` included.
  if (!/^https?:\/\//i.test(uri)) return Object.assign(element("span", "", label), { title: uri });
  return Object.assign(element("a", "", label), { href: uri, target: "_blank", rel: "noreferrer" });
}

function score(value) {
  return element("span", "score", value === null ? "–" : value.toFixed(2));
}
