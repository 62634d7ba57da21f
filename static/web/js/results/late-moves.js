/** @import { Result } from "../net/types.js" */
import { countLateMoves } from "../table/saved-moves.js";
import { plural } from "../text/format.js";
import { announce } from "../ui/announce.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/**
 * Explains a result that is worse than the table showed, because the last moves were still waiting when the race ended.
 * @param {Result} result
 * @param {string | null} me
 */
export function lateMovesNote(result, me) {
  const late = countLateMoves(result, me);
  if (late === 0) return null;
  const text = `${plural(late, "move")} of yours did not reach the server before the race ended.`;
  announce(text);
  return h("p", { class: "note warn" }, icon("offline"), text);
}
