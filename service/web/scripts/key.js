// The API key, kept for as long as the tab is open.

import { byId } from "./dom.js";

// Services under different prefixes of one host share the storage, but not their keys.
const STORAGE_NAME = `vegsort key ${location.pathname}`;

let question = null;

export const storedKey = () => sessionStorage.getItem(STORAGE_NAME);

/** Resolves when there is another key to try. Requests refused together share one question. */
export async function askForKey(refusedKey) {
  if (storedKey() !== refusedKey) return;
  question ??= new Promise((answered) => {
    byId("key-refused").hidden = !refusedKey;
    byId("key-dialog").addEventListener("close", answered, { once: true });
    byId("key-dialog").showModal();
  }).then(keepTypedKey);
  await question;
}

function keepTypedKey() {
  const input = byId("key");
  if (input.validity.valid) sessionStorage.setItem(STORAGE_NAME, input.value.trim());
  input.value = "";
  question = null;
  byId("forget-key").hidden = !storedKey();
}

byId("forget-key").hidden = !storedKey();
byId("forget-key").addEventListener("click", () => {
  sessionStorage.removeItem(STORAGE_NAME);
  location.reload();
});
