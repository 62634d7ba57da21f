import { h } from "./dom.js";

/** @type {Map<string, Promise<void>>} */
const sheets = new Map();

/**
 * Loads css/NAME.css for each name, once. Awaiting it keeps a view from being seen unstyled.
 * @param {...string} names
 */
export async function loadStyles(...names) {
  await Promise.all(names.map((name) => sheets.get(name) ?? load(name)));
}

/** @param {string} name */
function load(name) {
  const link = h("link", { rel: "stylesheet", href: new URL(`../../css/${name}.css`, import.meta.url) });
  /** @type {Promise<void>} */
  const loaded = new Promise((resolve, reject) => {
    link.addEventListener("load", () => resolve());
    link.addEventListener("error", () => {
      sheets.delete(name);
      link.remove();
      reject(new Error(`${name}.css did not load`));
    });
  });
  sheets.set(name, loaded);
  document.head.append(link);
  return loaded;
}
