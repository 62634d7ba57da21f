/** @type {WeakMap<Element, { key: string, drawnFrom: string }>} */
const drawn = new WeakMap();

/**
 * Makes a parent's children follow a list of plain data. A child is redrawn only when its item changes, so that
 * news about one row does not take a press or the focus from another.
 * @template {{ key: string }} T
 * @param {HTMLElement} parent
 * @param {T[]} items
 * @param {(item: T) => HTMLElement} draw
 */
export function syncList(parent, items, draw) {
  const old = new Map([...parent.children].map((child) => [drawn.get(child)?.key, child]));
  const focused = document.activeElement;
  const focusedKey = [...old].find(([, child]) => child.contains(focused))?.[0];

  const children = items.map((item) => {
    const drawnFrom = JSON.stringify(item);
    const kept = old.get(item.key);
    if (kept && drawn.get(kept)?.drawnFrom === drawnFrom) return kept;
    const child = draw(item);
    drawn.set(child, { key: item.key, drawnFrom });
    return child;
  });
  for (const child of old.values()) if (!children.includes(child)) child.remove();
  children.forEach((child, i) => {
    if (parent.children[i] !== child) parent.insertBefore(child, parent.children[i] ?? null);
  });

  if (focusedKey === undefined || document.activeElement === focused) return;
  const row = children.find((child) => drawn.get(child)?.key === focusedKey);
  const heir = focused?.isConnected ? focused : row?.querySelector("a, button, input, select");
  /** @type {HTMLElement | null} */ (heir ?? parent.closest("[tabindex]"))?.focus({ preventScroll: true });
}
