/** Far enough that scrolling never counts as leaving. */
const ANYWHERE = "100000px";

/**
 * Runs `start` when an element comes into the page, and undoes it when the element leaves. It is for a part whose
 * parent has no `destroy` to pass on.
 * @template {Element} E
 * @param {E} element
 * @param {() => () => void} start
 */
export function whileShown(element, start) {
  /** @type {(() => void) | undefined} */
  let undo;
  const observer = new IntersectionObserver(
    () => {
      if (element.isConnected) {
        undo ??= start();
        return;
      }
      undo?.();
      undo = undefined;
    },
    { rootMargin: ANYWHERE },
  );
  observer.observe(element);
  return element;
}
