import { withRoot } from "../state/site.js";

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[]} Child */

/**
 * Attributes by name, but for two kinds of key: `onclick` and the like add listeners, and `--name` sets a custom
 * property, which the Content-Security-Policy allows where a style attribute is refused. `true` sets an empty
 * attribute and `false` or `null` leaves it out, except on `aria-*`, which spells booleans out. `href` and `src`
 * take site paths.
 * @typedef {{ [K in keyof HTMLElementEventMap as `on${K}`]?: (event: HTMLElementEventMap[K]) => unknown }
 *   & Record<string, unknown>} Props
 */

/** Names, codes and key caps, which a page translator must leave as they are unless `translate` says otherwise. */
const IDENTIFIERS = ["bdi", "code", "kbd"];

/**
 * Builds an element. Strings become text nodes, so nothing a player types is ever parsed as markup.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Props | null} [props]
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function h(tag, props, ...children) {
  const element = document.createElement(tag);
  if (IDENTIFIERS.includes(tag)) element.setAttribute("translate", "no");
  return build(element, props, children);
}

/**
 * The twin of `h` for SVG.
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Props | null} [props]
 * @param {...Child} children
 * @returns {SVGElementTagNameMap[K]}
 */
export function svg(tag, props, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), props, children);
}

/**
 * Replaces an element's children, skipping the empty ones as `h` does.
 * @param {Element} parent
 * @param {...Child} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...nodes(children));
}

/**
 * Writes only a change, since a live region speaks again whenever its text is set.
 * @param {Node} node
 * @param {string} text
 */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Props | null | undefined} props
 * @param {Child[]} children
 */
function build(element, props, children) {
  for (const [name, value] of Object.entries(props ?? {})) {
    if (value === null || value === undefined) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else if (name === "href" || name === "src") element.setAttribute(name, withRoot(String(value)));
    else if (typeof value !== "boolean" || name.startsWith("aria-"))
      element.setAttribute(name, String(value));
    else if (value) element.setAttribute(name, "");
  }
  element.append(...nodes(children));
  return element;
}

/** @param {Child[]} children */
function nodes(children) {
  return children.flat().flatMap((child) => {
    if (child === false || child === null || child === undefined) return [];
    return typeof child === "number" ? String(child) : child;
  });
}
