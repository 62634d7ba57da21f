/** @import { Game, Player, View } from "../net/types.js" */
/** @import { Me } from "../app/identity.js" */
/** @import { Stats } from "./types.js" */

import { standingNote } from "../account/standing.js";
import { whoAmI } from "../app/identity.js";
import { profilePath } from "../app/paths.js";
import { focusHeading, setTitle } from "../app/router.js";
import { cupListPanel } from "../cups/list.js";
import { perPlayer } from "../friends/per-player.js";
import { createRelation } from "../friends/relation.js";
import { api, codeOf, loadGames } from "../net/api.js";
import { followNames } from "../net/names.js";
import { reportButton } from "../report/open.js";
import { plural } from "../text/format.js";
import { button } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { notice } from "../ui/notice.js";
import { avatar } from "../ui/people.js";
import { redrawable } from "../ui/redraw.js";
import { accountPanel, openRename } from "./account.js";
import { devicesPanel } from "./devices.js";
import { createGameCard } from "./game-card.js";
import { historyPanel } from "./history.js";
import { unplayedGames } from "./unplayed.js";

/**
 * @param {string} id
 * @returns {Promise<View>}
 */
export async function createPage(id) {
  const [profile, games, me] = await Promise.all([findProfile(id), loadGames(), whoAmI()]);
  if (!profile) {
    setTitle("No such player");
    return notice(
      "people",
      "No such player",
      "The link may be mistyped, or they may have deleted their profile.",
    );
  }
  const history = h("div", { class: "stack" }, cupListPanel("Cups", `/players/${id}/cups`), historyPanel(id));
  let viewer = me;
  const page = redrawable(() =>
    perPlayer((viewerId) => createProfile(profile, games, history, viewer, viewerId === id)),
  );
  const stop = followNames([{ playerId: id, name: profile.player.name }], async (names) => {
    const name = names.get(id);
    if (!name || name === profile.player.name) return;
    profile.player.name = name;
    // A moderator may have done it, and the player's own page says so.
    if (viewer.player?.id === id) viewer = await whoAmI().catch(() => viewer);
    if (page.element.isConnected) page.redraw();
  });
  return {
    element: page.element,
    destroy() {
      stop();
      page.destroy();
    },
  };
}

/**
 * @param {{ player: Player, stats: Record<string, Stats> }} profile
 * @param {Game[]} games
 * @param {HTMLElement} history The same for every viewer.
 * @param {Me} me The viewer.
 * @param {boolean} own
 * @returns {View}
 */
function createProfile({ player, stats }, games, history, me, own) {
  const approachable = !own && profilePath({ playerId: player.id, name: player.name }) !== null;
  const relation = approachable ? createRelation(player) : null;
  const head = h("header", { class: "profile-head felt on-felt" });
  /** @param {"played" | "wins"} figure */
  const total = (figure) => Object.values(stats).reduce((sum, each) => sum + each[figure], 0);

  /** @param {Player} player */
  function drawHead({ name }) {
    const rename = () =>
      openRename(name, (renamed) => {
        player.name = renamed.name;
        drawHead(renamed);
        focusHeading();
      });
    setTitle(name);
    fill(
      head,
      avatar({ playerId: player.id, name }),
      h(
        "div",
        null,
        h("h1", null, h("bdi", null, name)),
        h("p", { class: "soft" }, `${plural(total("played"), "game")} · ${plural(total("wins"), "clear")}`),
      ),
      own && !me.nameLocked && !me.banned && button("", rename, icon("edit"), h("span", null, "Change name")),
    );
  }

  drawHead(player);
  const played = games.filter(({ id }) => stats[id]?.played > 0);
  const unplayed = games.filter((game) => !played.includes(game));
  const cards = played.map((game) => createGameCard(game, stats[game.id], { player, own }));
  const element = h(
    "div",
    { class: "page stack profile" },
    head,
    own && standingNote(me),
    me.moderator && moderatorLink(player.id, own),
    relation && h("div", { class: "panel profile-relation" }, relation.element),
    cards.length > 0 &&
      h(
        "div",
        { class: "profile-games" },
        cards.map((card) => card.element),
      ),
    unplayed.length > 0 && unplayedGames(unplayed, own),
    h(
      "div",
      { class: "profile-floor" },
      history,
      own && h("div", { class: "stack" }, accountPanel(me), devicesPanel()),
    ),
    approachable && reportButton(() => [{ playerId: player.id, name: player.name }]),
  );
  return {
    element,
    destroy() {
      for (const part of [relation, ...cards]) part?.destroy();
    },
  };
}

/**
 * @param {string} playerId
 * @param {boolean} own
 */
function moderatorLink(playerId, own) {
  const [text, href] = own
    ? ["You are a moderator of this site.", "/admin"]
    : ["Their reports, and what a moderator can do.", `/admin/players/${playerId}`];
  return h(
    "div",
    { class: "banner standing" },
    h("p", null, text),
    h("a", { class: "button small", href }, "Moderate"),
  );
}

/**
 * @param {string} id
 * @returns {Promise<{ player: Player, stats: Record<string, Stats> } | null>}
 */
function findProfile(id) {
  return api("GET", `/players/${id}`).catch((error) =>
    codeOf(error) === "not_found" ? null : Promise.reject(error),
  );
}
