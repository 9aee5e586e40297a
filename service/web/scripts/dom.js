// Elements are only ever built from nodes and plain text, so nothing a user sends becomes markup.

export const byId = (id) => document.getElementById(id);

/** `on…` attributes are listeners; attributes and children that are null or false are left out. */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (isGiven(value)) node.setAttribute(name, value === true ? "" : value);
  }
  return fill(node, ...children);
}

export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter(isGiven));
  return node;
}

const isGiven = (value) => value != null && value !== false;

let idsUsed = 0;
export const newId = () => `element-${++idsUsed}`;

export const button = (text, onclick, attributes = {}) =>
  element("button", { type: "button", onclick, ...attributes }, text);

export const hint = (text) => element("p", { class: "hint" }, prose(text));

export const problemBox = () => element("p", { class: "problem", role: "alert", hidden: true });

export const folded = (title, ...children) =>
  element("details", {}, element("summary", {}, title), children);

/** The service's sentences put names between backticks. */
export const prose = (text) =>
  text.split(/`([\w:= .-]+)`/).map((part, place) => (place % 2 ? element("code", {}, part) : part));

/** Shows the text in a box, or hides the box if there is none. */
export function say(box, text) {
  box.hidden = !text;
  fill(box, text ? prose(text) : null);
}

export const warningList = (warnings) =>
  warnings.length > 0 &&
  element(
    "ul",
    { class: "warnings", "aria-label": "Warnings" },
    warnings.map((warning) => element("li", {}, prose(warning))),
  );

/** From pairs of a term and its value. */
export const factList = (facts) =>
  element(
    "dl",
    { class: "facts" },
    facts.map(([term, value]) =>
      element("div", {}, element("dt", {}, term), element("dd", {}, value)),
    ),
  );

/** Opens whatever hides a control, and puts the keyboard there. */
export function reveal(control) {
  for (let node = control; node; node = node.parentElement) {
    if (node instanceof HTMLDetailsElement) node.open = true;
  }
  control.focus({ preventScroll: true });
  control.scrollIntoView({ block: "center" });
}
