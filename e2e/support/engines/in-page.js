// What runs inside a Firefox or WebKit page. Each function is sent there as source, so none may use an import.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const TESTING_LIBRARY = readFileSync(
  createRequire(import.meta.url).resolve("@testing-library/dom/dist/@testing-library/dom.umd.min.js"),
  "utf8",
);

/**
 * The script that a driver runs before each page's own.
 * @param initScripts Functions to call.
 * @param report The source of a function (event, text) that reaches the driver, in order.
 */
export function startScript(initScripts, report) {
  const calls = [...initScripts, queries, aiming].map((script) => `(${script})();`);
  return [TESTING_LIBRARY, ...calls, `(${reportTraffic})(${report});`].join("\n");
}

function reportTraffic(report) {
  report("navigated", location.href);
  globalThis.WebSocket = class extends WebSocket {
    constructor(url, protocols) {
      super(url, protocols);
      this.addEventListener("message", ({ data }) => report("frame", data));
    }
  };
}

/** The steps that a locator is made of. Each takes the elements so far and returns the next. */
function queries() {
  const below = (roots, find) => [...new Set(roots.flatMap((root) => [...find(root)]))];
  const textOf = (element) => element.textContent.replace(/\s+/g, " ").trim();
  const holds = (element, text, exact) => {
    if (text instanceof RegExp) return text.test(textOf(element));
    return exact ? textOf(element) === text : textOf(element).includes(text);
  };
  globalThis.e2eQueries = {
    css: (roots, selector) => below(roots, (root) => root.querySelectorAll(selector)),
    role: (roots, role, name) =>
      below(roots, (root) => globalThis.TestingLibraryDom.queryAllByRole(root, role, { name })),
    text: (roots, text, exact) =>
      below(roots, (root) => root.querySelectorAll("*")).filter(
        (one) => holds(one, text, exact) && ![...one.children].some((child) => holds(child, text, exact)),
      ),
    hasText: (all, text) => all.filter((one) => holds(one, text)),
    has: (all, find) => all.filter((one) => find([one]).length > 0),
    or: (all, others) => [...new Set([...all, ...others])],
    nth: (all, index) => all.slice(index, index + 1),
  };
}

/** Aims a click, and swallows it if the page has moved something else under the pointer by the time it lands. */
function aiming() {
  let target = null;
  let hit = false;
  for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
    const check = (event) => {
      if (!target) return;
      if (type === "pointerdown") hit = target.contains(event.target);
      if (hit) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    };
    addEventListener(type, check, { capture: true });
  }
  globalThis.e2eAim = {
    at(element) {
      target = element.closest("button, a, label") ?? element;
      hit = false;
      if (target.matches(":disabled, [aria-disabled=true]")) throw new Error("it is disabled");
      element.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
      const { x, y, width, height } = element.getBoundingClientRect();
      return { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
    },
    landed() {
      const missed = target !== null && !hit;
      target = null;
      return !missed;
    },
  };
}
