import { button, element, fill } from "../dom.js";
import { number } from "../words.js";

const MOST_LINES = 50;
const FEWEST_LINES = 10;
const MOST_CELLS = 2500;

/** A table that shows a page of `items` at a time, each a `line`, and finds them by `label`. */
export function pagedTable({ title, headings, items, line }) {
  const linesThatFit = Math.floor(MOST_CELLS / headings.length);
  const pageSize = Math.max(FEWEST_LINES, Math.min(MOST_LINES, linesThatFit));
  const body = element("tbody");
  const range = element("span", { role: "status" });
  const previous = button("Previous", () => show(first - pageSize));
  const next = button("Next", () => show(first + pageSize));
  const search = element("input", {
    type: "search",
    placeholder: "Find by name",
    "aria-label": `Find in: ${title}`,
    oninput() {
      const wanted = search.value.trim().toLowerCase();
      found = items.filter(({ label }) => label.toLowerCase().includes(wanted));
      show(0);
    },
  });
  let [found, first] = [items, 0];

  function show(start) {
    if (start < 0 || (start > 0 && start >= found.length)) return;
    first = start;
    const page = found.slice(first, first + pageSize);
    const last = first + page.length;
    fill(body, page.map(line));
    range.textContent = last
      ? `${number(first + 1)}–${number(last)} of ${number(found.length)}`
      : "Nothing found";
    // Not `disabled`, which would drop the keyboard's focus on the last page.
    previous.ariaDisabled = String(first === 0);
    next.ariaDisabled = String(last === found.length);
  }

  show(0);
  const head = element(
    "tr",
    {},
    headings.map((text) => element(text ? "th" : "td", {}, text)),
  );
  const table = element("table", { "aria-label": title }, element("thead", {}, head), body);
  return [
    items.length > pageSize && element("div", { class: "toolbar" }, search, range, previous, next),
    element("div", { class: "scroller", tabindex: 0 }, table),
  ];
}
