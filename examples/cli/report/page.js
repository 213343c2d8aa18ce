// The product search. products.hpp describes the data. The shop's own text only ever becomes a
// text node.
"use strict";

const byId = (id) => document.getElementById(id);
const { method, log, least, products, features } = JSON.parse(byId("names").textContent);
const lines = byId("lists").textContent.split("\n");

// In the order of shoprec::Basis and shoprec::Standing.
const BASES = ["Strong pair", "Often together", "Similar", "Bestseller", "Pinned", "Outlier"];
const STANDINGS = [
  "",
  "out of stock or unpublished, so never recommended",
  "not in the catalogue, so never recommended",
  "a category page, so never recommended",
];

const whole = (value) => value.toLocaleString("en", { maximumFractionDigits: 0 });
const counted = (count, noun) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;
const isRare = (item) => products[item][2] > 0 && products[item][2] < least;

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}
const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const note = (...text) => html("p", { class: "note" }, ...text);
const elsewhere = () => [html("code", {}, "shoprec related"), " prints the whole list."];

function name(item) {
  const [id, title] = products[item];
  return title ? [html("bdi", {}, title), " ", html("bdi", { class: "id" }, id)] : [html("bdi", {}, id)];
}
const link = (item) => html("a", { href: `#product-${item}` }, ...name(item));

// A product's list

function entry([item, basis, count, expected, ...shared], place) {
  const why = html("p", { class: "why" }, html("b", {}, BASES[basis]));
  if (count) {
    const chance = expected < 1 ? "under 1" : whole(expected);
    why.append(` · ${counted(count, "visit")} with both, ${chance} expected by chance`);
  }
  for (const [at, feature] of shared.entries()) {
    why.append(at ? ", " : " · same ", html("bdi", {}, features[feature]));
  }
  return html("li", { value: place }, link(item), why);
}

function list(entries) {
  if (!entries) {
    return [note("In a catalogue this large, only the most seen products get a list here. ", ...elsewhere())];
  }
  if (!entries.length) {
    return [note(method === "paper" ? "None: this method lists only the outliers of a curve that fits."
      : "None: no other product is on offer.")];
  }
  const rows = entries.flatMap((data, at) => (data ? [entry(data, at + 1)] : []));
  const withheld = entries.length - rows.length;
  const shown = html("ol", { class: "list" }, ...rows);
  if (!withheld) return [shown];
  const count = `${withheld}${rows.length ? " more" : ""} ${withheld === 1 ? "is" : "are"}`;
  return [shown, note(`${count} not shown, since that could give away what one visitor chose. `, ...elsewhere())];
}

// Observed against expected counts, both axes on a log scale

function ticks(most) {
  const steps = most > 300 ? [1] : most > 30 ? [1, 3] : [1, 2, 5];
  const values = [];
  for (let power = 1; power <= most; power *= 10) values.push(...steps.map((step) => step * power));
  return values.filter((value) => value <= most);
}

function picture(bins, [q, first = 0, cut = 0] = []) {
  const [top, floor, fewest] = [26, 220, 0.3];
  const widest = Math.max(bins.at(-1)[0] * 1.15, 5);
  const tallest = bins.reduce((most, [, partners]) => Math.max(most, partners), Math.max(first, 5)) * 1.2;
  const x = (count) => `${14 + (84 * Math.log(count)) / Math.log(widest)}%`;
  const y = (partners) => floor - ((floor - top) * Math.log(partners / fewest)) / Math.log(tallest / fewest);
  const line = (style, x1, y1, x2, y2) => svg("line", { class: style, x1, y1, x2, y2 });
  const text = (style, x, y, words) => svg("text", { class: `tick ${style}`, x, y }, words);
  const tick = (value) => value.toLocaleString("en", { notation: "compact" });

  const plot = svg("svg", { class: "plot", width: "100%", height: floor + 40, role: "img",
    "aria-label": "Partners by the visits that they share with this product, observed and expected" });
  plot.append(text("", 0, 12, "Partners"), line("grid", "11%", floor, "100%", floor),
    text("middle", "55%", floor + 35, "Visits shared with this product (log scales)"));
  for (const value of ticks(tallest)) {
    plot.append(line("grid", "11%", y(value), "100%", y(value)), text("end", "9%", y(value) + 4, tick(value)));
  }
  for (const value of ticks(widest)) plot.append(text("middle", x(value), floor + 16, tick(value)));
  for (const [count, partners] of bins) {
    plot.append(svg("circle", { class: cut && count >= cut ? "outlier" : "observed",
      cx: x(count), cy: y(partners), r: bins.length > 40 ? 2 : 3.5 }));
  }
  const expected = (count) => (first * q ** (count - 1)) / count;
  const step = widest ** (1 / 80);
  for (let at = 1; q && at * step <= widest && expected(at * step) >= fewest; at *= step) {
    plot.append(line("expected", x(at), y(expected(at)), x(at * step), y(expected(at * step))));
  }
  if (cut) {
    plot.append(line("cut", x(cut - 0.5), top - 8, x(cut - 0.5), floor),
      text(cut * cut < widest ? "outlier" : "end outlier", x(cut - 0.5), 12, `cut at ${whole(cut)}`));
  }
  return plot;
}

function partners(histogram, fit) {
  const bins = [];
  for (let at = 0; at < histogram.length; at += 2) bins.push(histogram.slice(at, at + 2));
  if (!bins.length) return [note("It has not been in a visit with another product yet.")];
  const from = (count) => bins.reduce((sum, bin) => sum + (bin[0] >= count ? bin[1] : 0), 0);
  const met = `A partner is any item that has shared a visit with it. It has ${whole(from(1))}.`;
  if (!fit) return [picture(bins), note(`${met} That is too little to tell what chance would give.`)];

  const [, , cut, p, rejected] = fit;
  const keys = [["observed", "Observed"], ["expected", "Expected by chance"], ...(cut ? [["outlier", "Outliers"]] : [])];
  const outliers = cut
    ? `Of those, ${whole(from(cut))} ${from(cut) === 1 ? "stands" : "stand"} out, with ${whole(cut)} visits or more.`
    : "None stands out from the curve.";
  const test = p === null ? "There is too little to test the curve."
    : rejected ? "The curve fits this product poorly, so take that as a rough guide."
    : `The counts are consistent with the curve (p = ${p}).`;
  return [
    picture(bins, fit),
    html("p", { class: "legend" }, ...keys.map(([style, word]) => html("span", { class: style }, word))),
    note(`${met} ${outliers} ${test}`),
  ];
}

// The product on show

let shown = -1;

function markShown() {
  for (const result of byId("results").querySelectorAll("a")) {
    result.ariaCurrent = result.hash === `#product-${shown}` ? "true" : null;
  }
}

function show(item) {
  shown = item;
  const [, , visits, standing] = products[item];
  const [entries, histogram, fit] = JSON.parse(lines[item]);
  const seen = !visits ? "Not in the log yet"
    : !log ? "In the table of pairs"
    : isRare(item) ? `In fewer than ${least} visits` : `In ${counted(visits, "visit")}`;
  byId("product").replaceChildren(
    html("h3", { tabindex: -1 }, ...name(item)),
    note([seen, STANDINGS[standing]].filter(Boolean).join(" · ")),
    isRare(item)
      ? html("p", { class: "empty" },
          "Its list is not shown, since that could give away what one visitor chose. ", ...elsewhere())
      : html("div", { class: "halves" },
          html("div", {}, html("h4", {}, "Recommended with it"), ...list(entries)),
          html("div", {}, html("h4", {}, "Which partners stand out"), ...partners(histogram, fit))));
  markShown();
}

function follow() {
  const item = Number(/^#product-(\d+)$/.exec(location.hash)?.[1]);
  if (!products[item]) return;
  show(item);
  byId("product").querySelector("h3").focus({ preventScroll: true });
  const { top } = byId("product").getBoundingClientRect();
  if (top < 0 || top > innerHeight / 2) byId("product").scrollIntoView();
}

// Search

const folded = (text) => text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
const byVisits = [...products.keys()].sort(
  (a, b) => (products[a][3] > 0) - (products[b][3] > 0) || products[b][2] - products[a][2]);
let haystack;

// Every word must occur. An exact id, title or variant's id comes first.
function matches(query) {
  if (!query) return byVisits;
  haystack ??= products.map(([id, title, , , ...aliases]) => folded(["", id, title, ...aliases, ""].join("\n")));
  const words = query.split(/\s+/);
  const found = byVisits.filter((item) => words.every((word) => haystack[item].includes(word)));
  const isExact = (item) => haystack[item].includes(`\n${query}\n`);
  return [...found.filter(isExact), ...found.filter((item) => !isExact(item))];
}

function search() {
  const query = folded(byId("search").value).trim();
  const found = matches(query);
  const first = found.slice(0, matchMedia("(min-width: 60rem)").matches ? 10 : 5);
  byId("results").replaceChildren(...first.map((item) => html("li", {}, link(item))));
  byId("found").textContent = !found.length ? "Nothing matches"
    : first.length < found.length ? `${first.length} of ${whole(found.length)}, most seen first`
    : counted(found.length, "product");
  markShown();
}

byId("search").addEventListener("input", search);
byId("search").parentElement.addEventListener("keydown", (event) => {
  const stops = [byId("search"), ...byId("results").querySelectorAll("a")];
  const at = stops.indexOf(event.target);
  if (event.key === "Enter" && at === 0) stops[1]?.click();
  else if (event.key === "ArrowDown") stops[at + 1]?.focus();
  else if (event.key === "ArrowUp") stops[at - 1]?.focus();
  else return;
  event.preventDefault();
});
// A link to the product that the address already names fires no hashchange.
addEventListener("click", (event) => {
  if (event.target.closest("a")?.hash === location.hash) follow();
});
addEventListener("hashchange", follow);

byId("explorer").hidden = false;
search();
show(byVisits[0]);
follow();
