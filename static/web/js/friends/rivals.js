/** @import { Player, Standing } from "../net/types.js" */
/** @import { Friend } from "./types.js" */

import { profilePath } from "../app/paths.js";
import { getPref } from "../state/prefs.js";
import { actionButton } from "../ui/action.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { syncList } from "../ui/list.js";
import { whileShown } from "../ui/while-shown.js";
import { friendList } from "./friend-list.js";
import { befriend } from "./requests.js";
import { friendDetail, keyed, personRow } from "./rows.js";
import { nearestRivals } from "./words.js";

/** The rest of a crowd can be asked from their profiles, which the standings link to. */
const MOST_RIVALS = 4;

/**
 * The people whom the player has just raced: a way to ask each to be a friend, or the record against one who is.
 * @param {Standing[]} standings
 * @param {string | null} me
 */
export function rivalsPanel(standings, me) {
  const people = standings.filter((standing) => profilePath(standing));
  if (!me || people.length < 2 || !people.some(({ playerId }) => playerId === me)) return null;
  const rivals = keyed(people.map(({ playerId, name }) => ({ playerId, player: { id: playerId, name } })));
  const list = h("ul", { class: "person-list", "aria-label": "People you raced" });
  const panel = h("section", { class: "panel", tabindex: -1 }, h("h2", null, "People you raced"), list);

  const draw = () => {
    const unblocked = rivals.filter(({ key }) => !getPref("blockedPlayers").includes(key));
    const rows = nearestRivals(unblocked, me, MOST_RIVALS).map((row) => ({
      ...row,
      friend: friendList.find(row.key),
    }));
    syncList(list, rows, ({ player, friend }) => rivalRow(player, friend));
    return rows.length;
  };
  return draw() > 0 ? whileShown(panel, () => friendList.observe(draw)) : null;
}

/**
 * @param {Player} player
 * @param {Friend} [friend]
 */
function rivalRow(player, friend) {
  /** @param {string} text */
  const done = (text) => h("span", { class: "badge good" }, icon("check"), text);
  if (friend?.state === "friends") return personRow(player, friendDetail(friend), done("Friend"));
  if (friend?.state === "sent") return personRow(player, null, done("Request sent"));
  const [detail, verb] = friend ? ["Wants to be your friend", "Accept"] : [null, "Add friend"];
  const ask = actionButton("small", `${verb}: ${player.name}`, () => befriend(player), icon("plus"), verb);
  return personRow(player, detail, ask);
}
