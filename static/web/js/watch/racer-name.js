import { h } from "../ui/dom.js";

/** What `displayName` adds to tell namesakes apart. */
const TAG = / #[\dA-Z]{3}$/;

/**
 * A name for a `.racer-name`, which cuts it short where it must but always keeps its tag.
 * @param {string} name
 */
export function racerName(name) {
  return h("bdi", null, h("span", null, name.replace(TAG, "")), h("span", null, TAG.exec(name)?.[0]));
}
