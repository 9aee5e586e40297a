import { reporting } from "../api.js";
import { button, element, fill, hint, newId, problemBox } from "../dom.js";

/** From pairs of a title and a function, called when its tab is first shown, for the content. */
export function tabs(views) {
  const entries = views.map(([title, build], place) => {
    const [tabId, panelId] = [newId(), newId()];
    const attributes = { id: tabId, role: "tab", "aria-controls": panelId };
    return {
      build,
      tab: button(title, () => select(place), attributes),
      panel: element("div", { id: panelId, role: "tabpanel", "aria-labelledby": tabId }),
    };
  });
  let selected = 0;

  function select(place) {
    selected = place;
    entries.forEach(({ tab, panel }, other) => {
      tab.ariaSelected = String(other === place);
      tab.tabIndex = other === place ? 0 : -1;
      panel.hidden = other !== place;
    });
    if (!entries[place].panel.hasChildNodes()) load(entries[place]);
  }

  function onkeydown(event) {
    const target = { ArrowLeft: selected - 1, ArrowRight: selected + 1, Home: 0, End: -1 }[
      event.key
    ];
    if (target === undefined) return;
    event.preventDefault();
    select((target + entries.length) % entries.length);
    entries[selected].tab.focus();
  }

  select(0);
  return [
    element(
      "div",
      { role: "tablist", onkeydown },
      entries.map(({ tab }) => tab),
    ),
    entries.map(({ panel }) => panel),
  ];
}

async function load({ panel, build }) {
  const [problem, waiting] = [problemBox(), hint("Loading…")];
  fill(panel, problem, waiting);
  await reporting(problem, async () => fill(panel, await build()));
  waiting.remove();
}
