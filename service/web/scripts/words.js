// Names, numbers and times as people read them.

const LONGEST_VALUE = 160;

export const spaced = (name) => String(name).replaceAll("_", " ");

export const titled = (name) => spaced(name).replace(/^./, (first) => first.toUpperCase());

export function number(value, digits = 5) {
  if (value == null) return "–";
  const size = Math.abs(value);
  if (size && (size < 1e-4 || size >= 1e12)) return value.toExponential(digits - 2);
  return formatter(size >= 10 ** digits ? 0 : digits).format(value + 0);
}

const formatters = [];

/** Making one takes far longer than using it. With 0 digits, it gives whole numbers in full. */
function formatter(digits) {
  const precision = digits ? { maximumSignificantDigits: digits } : { maximumFractionDigits: 0 };
  return (formatters[digits] ??= new Intl.NumberFormat("en", precision));
}

export const counted = (count, one, many = `${one}s`) =>
  `${number(count)} ${count === 1 ? one : many}`;

/** Any JSON value, in a line. */
export function brief(value) {
  const text = inFull(value);
  return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text;
}

function inFull(value) {
  if (value == null || typeof value === "number") return number(value);
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value === "string") return value || "empty";
  if (Array.isArray(value)) return value.slice(0, LONGEST_VALUE).map(inFull).join(", ");
  const entries = Object.entries(value).slice(0, LONGEST_VALUE);
  return entries.map(([name, inner]) => `${name}: ${inFull(inner)}`).join("; ");
}

export const moment = (timestamp) =>
  new Date(timestamp).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "medium" });

export const day = (timestamp) =>
  new Date(timestamp).toLocaleDateString("en-GB", { dateStyle: "long" });

export const STATUS_WORDS = {
  accepted: "Waiting",
  running: "Running",
  successful: "Done",
  failed: "Failed",
  dismissed: "Cancelled",
};

/** What the `rows` or the `columns` of a table or a result are. */
export function sideNoun({ kind, variables_in }, side) {
  if (kind !== "data" || !variables_in) return side;
  return variables_in === side ? "species" : "plots";
}
