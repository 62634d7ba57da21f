/** @import { ErrorMessage, OpenRoom, View } from "../net/types.js" */
/** @import { Stage } from "./stage.js" */

import { whoAmI } from "../app/identity.js";
import { focusHeading, navigate, setTitle } from "../app/router.js";
import { codeOf } from "../net/api.js";
import { hasRequest } from "../net/request.js";
import { isRemoved } from "../net/standings.js";
import { isSolo } from "../net/traits.js";
import { setPref } from "../state/prefs.js";
import { currentPath } from "../state/site.js";
import { createTable } from "../table/table.js";
import { roomName } from "../text/describe.js";
import { capitalise } from "../text/format.js";
import { button } from "../ui/controls.js";
import { closeDialogs, suspendDialogs } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { failedPage, loading, notice } from "../ui/notice.js";
import { toast } from "../ui/toast.js";
import { createWatch } from "../watch/watch.js";
import { hostButton } from "./bar.js";
import { connectionBanner } from "./connection.js";
import { loadCupExtras, loadExtras, opening } from "./load-extras.js";
import { createLobby } from "./lobby.js";
import { createLounge } from "./lounge.js";
import { forbiddenRoom, missingRoom } from "./refusals.js";
import { stageOf } from "./stage.js";
import { createWelcome } from "./welcome.js";

/** How long a race stays on screen after its result, so that the finish is seen. */
const FINISH_MS = 1200;

/** How long the first view has the connection and the processor to itself. */
const CARDS_FIRST_MS = 1000;

/** The stages that are shown between the room's bar and its chat. */
const IN_LOUNGE = ["lobby", "watch", "results"];

/**
 * Keeps the right view on screen as the room goes from lobby to race to results and round again.
 * @param {OpenRoom} open
 * @returns {View}
 */
export function createDirector({ session, games, invitation }) {
  const life = new AbortController();
  const { signal } = life;
  const visit = { session, games, inviteUrl: invitation.inviteUrl, mode: invitation.room.mode, signal };
  const forOne = isSolo(visit.mode);
  const lounge = forOne ? null : createLounge(visit);
  const hostTools = forOne ? null : hostButton(visit);
  const welcome = createWelcome(session);
  const slot = h("div");
  const element = h(
    "div",
    { class: forOne ? "room-page for-one" : "room-page" },
    connectionBanner(visit, () => mount("gone")),
    slot,
  );

  let view = loading(forOne ? "Dealing…" : "Joining the room…");
  /** @type {Stage} */
  let shown = "loading";
  /** The stage and race that are shown, or on their way. */
  let wanted = "";
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let pause;
  /** @type {(() => void) | undefined} Brings back a half-filled form that my own race interrupted. */
  let resumeDialog;
  /** @type {(() => void) | undefined} */
  let placeCompany;
  slot.append(view.element);

  function follow() {
    const stage = stageOf(session);
    if (stage === "left") return navigate("/", { replace: true });
    if (session.room) setTitle((stage === "table" ? "Racing · " : "") + roomName(session.room));
    // The results are drawn afresh if a moderator removes or restores one.
    const removed = stage === "results" ? session.result?.standings.map(isRemoved) : "";
    const race = session.room?.race;
    // So are those of a game for one, if its player or its ghost is renamed.
    const names = forOne && stage === "results" ? [race?.racers[0].name, race?.ghost?.name] : "";
    const key = stage === "lobby" ? stage : `${stage} ${race?.id} ${removed} ${names}`;
    if (!stage || stage === "loading" || key === wanted) return;
    wanted = key;
    clearTimeout(pause);
    const finished = (shown === "table" || shown === "watch") && (stage === "results" || stage === "lobby");
    if (finished) pause = setTimeout(() => mount(stage), FINISH_MS);
    else mount(stage);
  }

  /** @param {Stage} stage */
  async function mount(stage) {
    const key = wanted;
    if (stage === "gone") session.close();
    let failed = false;
    const next = await createView(stage).catch((error) => {
      failed = true;
      if (!codeOf(error)) reportError(error);
      return failedPage(error, "Your place is kept.");
    });
    if (key !== wanted) return next.destroy();

    // The server itself remembers a game for one.
    if (!forOne && (stage === "table" || shown === "table"))
      setPref("racingIn", stage === "table" ? session.code : "");
    const inLounge = lounge && IN_LOUNGE.includes(stage) && !failed;
    const arriving = shown === "loading";
    const inChat = document.activeElement?.closest(".chat");
    // Someone in the middle of a chat line or a dialog is interrupted only by their own race.
    const undisturbed =
      inLounge && lounge.element.isConnected && (inChat || document.querySelector("dialog[open]"));
    if (stage === "table" && shown !== "table") resumeDialog = suspendDialogs();
    else if (!undisturbed) closeDialogs();
    view.destroy();
    view = next;
    shown = stage;
    document.body.classList.toggle("at-table", stage === "table" && !failed);
    if (inLounge) lounge.show(next, stage);
    const top = inLounge ? lounge.element : next.element;
    if (slot.firstChild !== top) slot.replaceChildren(top);
    if (!undisturbed) focusHeading();
    if (inLounge && !undisturbed && inChat) lounge.carryOnTyping();
    placeCompany?.();
    if (arriving) setTimeout(addExtras, CARDS_FIRST_MS);
    if (!inLounge) return;
    resumeDialog?.();
    resumeDialog = undefined;
    welcome();
  }

  // Fetched while there is time. A failure shows on real use.
  async function addExtras() {
    const extras = await (invitation.room.cup ? loadCupExtras() : loadExtras()).catch(() => null);
    if (!extras || signal.aborted || forOne) return;
    extras.explainForcedName(visit);
    placeCompany = extras.keepCompany(visit, element);
    placeCompany();
  }

  /**
   * @param {Stage} stage
   * @returns {Promise<View>}
   */
  async function createView(stage) {
    const cup = invitation.room.cup;
    if (cup && (stage === "lobby" || stage === "results")) {
      const extras = await loadCupExtras();
      if (!forOne) return extras.createCupStage(visit, cup.id, stage);
    }
    switch (stage) {
      case "table":
        return createTable(session, {
          hostTools,
          showHelp: (game, table) => opening(({ openHelp }) => openHelp(game, table))(),
        });
      case "watch":
        return createWatch(session);
      case "lobby":
        return createLobby(visit);
      case "results":
        if (forOne) return (await loadExtras()).createSoloResults(visit);
        return (await loadExtras()).createResults(visit);
      case "waiting":
        return notice(
          "clock",
          "Not started yet",
          "This is a game for one. It will show here when it begins.",
        );
      case "forbidden":
        // If the profile has been deleted, asking is what tells the player so.
        return forbiddenRoom(await whoAmI().catch(() => null));
      case "moved": {
        const takeBack = button("primary", () => session.takeBack(), "Take it back");
        return notice(
          "leave",
          "Play moved to another tab",
          "This room is open in another tab or on another device.",
          takeBack,
        );
      }
      case "kicked":
        return notice(
          "lock",
          "The host removed you",
          "You cannot rejoin this room unless its owner readmits you.",
          h("a", { class: "button", href: currentPath() }, "Try again"),
        );
      default:
        return missingRoom();
    }
  }

  // Whoever let the last race run out is not waited for until they show that they are back.
  function showPresence() {
    if (!forOne && shown !== "table" && session.member?.idle && !session.watching)
      session.send({ type: "ready", ready: false });
  }

  /** @param {ErrorMessage} error */
  function showError({ code, message, key }) {
    const shownElsewhere =
      key || shown === "table" || code === "moved" || code === "kicked" || hasRequest(session);
    if (!shownElsewhere && session.status === "open") toast(capitalise(message));
  }

  for (const type of /** @type {const} */ (["room", "result", "status"])) session.on(type, follow, signal);
  session.on("error", showError, signal);
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, showPresence, { signal });
  // The session was opened while this module was on its way, and may have heard from the server already.
  follow();

  return {
    element,
    destroy() {
      wanted = "destroyed";
      clearTimeout(pause);
      life.abort();
      view.destroy();
      lounge?.destroy();
      document.body.classList.remove("at-table");
    },
  };
}
