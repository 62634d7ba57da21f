import { h } from "./dom.js";
import { icon } from "./icons.js";
import { isLoopback } from "./loopback.js";

/**
 * A warning for a link that nobody else can open, if it is one.
 * @param {string} url
 */
export function loopbackNote(url) {
  const text = h(
    "span",
    null,
    "This link works only on this computer. For other devices, start the server with ",
    h("code", { class: "flag" }, `--addr 0.0.0.0:${new URL(url).port || 80}`),
    " and invites will use its network address. In a container, set ",
    h("code", { class: "flag" }, "--public-url"),
    " instead.",
  );
  return isLoopback(url) && h("p", { class: "note" }, icon("info"), text);
}
