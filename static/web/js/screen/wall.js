/** @import { Feed } from "./feed.js" */
/** @import { Scene, SceneView } from "./types.js" */

import { setTitle } from "../app/router.js";
import { seated } from "../text/describe.js";
import { capitalise } from "../text/format.js";
import { h, setText } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { syncList } from "../ui/list.js";
import { avatar } from "../ui/people.js";
import { createBetween } from "./between.js";
import { createControls } from "./controls.js";
import { createRace } from "./race.js";
import { sceneOf } from "./scene.js";
import { inviteVerb, stageOf, titleOf } from "./words.js";

const CHAT_LINES = 3;
const CHAT_SHOWN_MS = 120_000;

/**
 * The whole screen: a heading, the scene, and the latest chat.
 * @param {Feed} feed
 * @param {{ chat: boolean, cards: boolean }} options
 * @param {AbortSignal} signal
 * @returns {SceneView}
 */
export function createWall(feed, options, signal) {
  const title = h("h1", { class: "clip" });
  const stage = h("p", { class: "clip" });
  const corner = h("div", { class: "wall-corner" });
  const stale = h("p", { class: "wall-stale", role: "status" }, icon("offline"), "Reconnecting…");
  const slot = h("div", { class: "wall-scene" });
  const chat = h("ul", { class: "wall-chat", "aria-label": "Chat" });
  const [joinAt, joinCode] = [h("span"), h("span")];
  const join = h("p", { class: "wall-join" }, joinAt, joinCode);
  const element = h(
    "div",
    { class: "wall on-felt" },
    h("header", null, h("div", { class: "wall-title" }, title, stage), stale, corner),
    slot,
    h("footer", null, brand(), chat, join),
    createControls(feed.session && options, update, signal),
  );

  /** @type {SceneView | undefined} */
  let view;
  let shown = "";

  /** @returns {boolean} Whether the scene has changed. */
  function mount() {
    const { subject, session } = feed;
    const race = subject.room?.race;
    const scene = feed.roomHasGone && !subject.cup ? "closed" : sceneOf(subject, feed.now());
    const key = scene === "race" ? `race ${race?.id}` : scene;
    if (key === shown) return false;
    shown = key;
    element.dataset.scene = scene;
    view?.destroy();
    if (scene === "race" && session && race) view = createRace(session, race, corner, options);
    else if (scene === "waiting") view = message("Connecting…");
    else if (scene === "closed")
      view = message(subject.cup ? "This cup is cancelled" : "This room has closed");
    else view = createBetween(feed, scene);
    slot.replaceChildren(view.element);
    return true;
  }

  function update() {
    mount();
    const { subject } = feed;
    const over = subject.cup?.state === "finished" || subject.cup?.state === "cancelled";
    const code = !over && feed.view.screen.invite?.code;
    setText(title, titleOf(subject));
    setTitle(titleOf(subject));
    setText(stage, stageOf(subject, /** @type {Scene} */ (element.dataset.scene)));
    setText(joinAt, code ? `${capitalise(inviteVerb(subject))} at ${feed.host}/r/` : "");
    setText(joinCode, code || "");
    view?.update();
    draw();
  }

  function draw() {
    const company = feed.session?.room ? seated(feed.session.room) : [];
    const lines = (options.chat ? (feed.session?.chat ?? []) : [])
      .slice(-CHAT_LINES)
      .filter(({ at }) => feed.now() - at < CHAT_SHOWN_MS)
      .map((line) => ({ ...line, key: String(line.id) }));
    syncList(chat, lines, (line) =>
      h(
        "li",
        null,
        avatar(line, company),
        h("bdi", null, line.name),
        " ",
        h("span", { class: "clip" }, line.text),
      ),
    );
    stale.hidden = !feed.stale;
    view?.tick();
  }

  return { element, update, tick: () => (mount() ? update() : draw()), destroy: () => view?.destroy() };
}

/** The name and logo from the site's header, if it has its own. */
function brand() {
  const parts = [...document.querySelectorAll(".branded .brand > :not(.logo)")];
  return parts.length > 0 && h("p", { class: "wall-brand" }, ...parts.map((part) => part.cloneNode(true)));
}

/**
 * @param {string} text
 * @returns {SceneView}
 */
function message(text) {
  return { element: h("h2", { class: "wall-message" }, text), update() {}, tick() {}, destroy() {} };
}
