import { h } from "../ui/dom.js";
import { TAG } from "../ui/people.js";

/**
 * A name for a `.racer-name`, which cuts it short where it must but always keeps its tag.
 * @param {string} name
 */
export function racerName(name) {
  return h("bdi", null, h("span", null, name.replace(TAG, "")), h("span", null, TAG.exec(name)?.[0]));
}
