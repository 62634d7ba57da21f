/** @import { Game, View } from "../net/types.js" */

import { createNameField } from "../account/name-field.js";
import { checkStake, recoveryPrompt } from "../account/recovery-prompt.js";
import { moderationNews } from "../account/standing.js";
import { whoAmI } from "../app/identity.js";
import { setTitle } from "../app/router.js";
import { loadGames } from "../net/api.js";
import { pressingFirst, unfinishedOffers } from "../start/offers.js";
import { setPref } from "../state/prefs.js";
import { currentPath, withRoot } from "../state/site.js";
import { mainGames, relatedGames } from "../text/describe.js";
import { h } from "../ui/dom.js";
import { createActivity } from "./activity.js";
import { createCups } from "./cups.js";
import { hero } from "./hero.js";
import { joinPanel } from "./join.js";
import { createLeaders } from "./leaders.js";
import { moreGames } from "./more-games.js";
import { createNameWatch } from "./name-watch.js";
import { RoomFeed } from "./room-feed.js";
import { roomList } from "./room-list.js";
import { unfinishedRace } from "./unfinished.js";
import { createWatchNow } from "./watch-now.js";
import { createWaysIn } from "./ways-in.js";
import { yourRooms } from "./your-rooms.js";

/** @returns {Promise<View>} */
export async function createPage() {
  const [games, me] = await Promise.all([loadGames(), whoAmI()]);
  setTitle("Solitaire, as a race");
  chooseLinkedGame(mainGames(games));
  const watchNow = createWatchNow();
  const feed = new RoomFeed();
  feed.on("racing", watchNow.update);
  const myId = me.player?.id ?? null;
  const leaders = createLeaders(mainGames(games), myId);
  const nameField = createNameField(me);
  const activity = createActivity(myId);
  const waysIn = createWaysIn(nameField.save);
  const names = createNameWatch();
  const cups = createCups(myId, names);
  // One goes above Play now, which more would push off a phone's screen.
  const unfinished = pressingFirst(me.unfinished);
  checkStake(me); // For the next visit.
  const element = h(
    "div",
    { class: "page home" },
    moderationNews(me),
    me.player && unfinishedRace(me.player),
    unfinishedOffers(unfinished.slice(0, 1)),
    hero(
      mainGames(games),
      nameField.element,
      activity.element,
      waysIn,
      myId ? [yourRooms(myId, names), cups.yours] : [],
    ),
    unfinishedOffers(unfinished.slice(1)),
    recoveryPrompt(me),
    h(
      "div",
      { class: "home-floor" },
      h("div", { class: "stack home-side" }, joinPanel(nameField.save), cups.panel),
      roomList(feed, games, waysIn, myId),
      leaders.element,
      watchNow.element,
    ),
    moreGames(relatedGames(games), waysIn),
  );
  return {
    element,
    destroy() {
      nameField.destroy();
      activity.destroy();
      leaders.destroy();
      names.destroy();
      feed.close();
    },
  };
}

/**
 * Makes the game that a link asked for the chosen one. It leaves the address, or a reload would undo a later choice.
 * @param {Game[]} games The main ones.
 */
function chooseLinkedGame(games) {
  const asked = new URLSearchParams(location.search).get("game");
  const game = games.find(({ id }) => id === asked);
  if (!game || currentPath() !== "/") return;
  setPref("game", game.id);
  history.replaceState(history.state, "", withRoot("/"));
}
