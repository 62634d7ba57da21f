// The organiser's tools. Whatever takes something from a player asks first.
/** @import { CupFeed } from "./feed.js" */
/** @import { CupStanding } from "./types.js" */
import { api } from "../net/api.js";
import { findGame } from "../text/describe.js";
import { formatCount, plural } from "../text/format.js";
import { actionButton } from "../ui/action.js";
import { textInput } from "../ui/controls.js";
import { confirmDialog, openDialog } from "../ui/dialog.js";
import { h, setText } from "../ui/dom.js";
import { syncList } from "../ui/list.js";
import { avatar } from "../ui/people.js";
import { withPeople } from "./people.js";
import { hasResults } from "./progress.js";
import { isOver } from "./summary.js";

const MOST_MATCHES = 20;

/** @typedef {{ key: string, help: string, act?: () => Promise<unknown> }} Tool The key is its label. */

/** @param {CupFeed} feed */
export function openOrganiser(feed) {
  const list = h("div", { class: "choices", tabindex: -1 });
  const draw = () =>
    syncList(list, toolsOf(feed), ({ key, help, act }) => {
      const words = h("span", null, h("b", null, key), " ", h("small", null, help));
      return act
        ? actionButton("choice", `${key} ${help}`, act, words)
        : h("a", { class: "button choice", href: `${feed.path}/edit` }, words);
    });
  draw();
  const dialog = openDialog("Organise", list);
  const stop = feed.on("change", () => (toolsOf(feed).length > 0 ? draw() : dialog.close()));
  dialog.addEventListener("close", stop);
}

/**
 * @param {CupFeed} feed
 * @returns {Tool[]}
 */
function toolsOf(feed) {
  const { cup } = feed;
  const open = !isOver(cup);
  const counted = cup.state !== "cancelled";
  const cancellable = open && !hasResults(cup) && (cup.state === "scheduled" || cup.pace === "anytime");
  const entrants = "Everyone who has entered will be told.";

  /** @type {(key: string, help: string, body: string, change: Parameters<CupFeed["change"]>) => Tool} */
  const asking = (key, help, body, change) => ({
    key,
    help,
    async act() {
      if (await confirmDialog({ title: `${key}?`, body, confirm: key, cancel: "Go back" }))
        await feed.change(...change);
    },
  });

  const tools = [
    cup.state === "scheduled" && { key: "Edit", help: "The title, the time, the rounds and the rest" },
    open &&
      (cup.entriesClosed
        ? {
            key: "Reopen entries",
            help: "Let newcomers in again",
            act: () => feed.change("DELETE", "/closed"),
          }
        : asking("Close entries", "Keep the field as it is", "Nobody new can enter until you reopen them.", [
            "PUT",
            "/closed",
          ])),
    counted && { key: "Void a round", help: "Or restore one", act: async () => openRounds(feed) },
    counted &&
      cup.entrantCount > 0 && {
        key: "Disqualify a player",
        help: "Or reinstate one",
        act: () => openPlayers(feed),
      },
    cup.repeat &&
      cancellable &&
      asking("Skip this one", "Cancel it, and go on with the league", `${entrants} This cannot be undone.`, [
        "POST",
        "/cancel",
        { keepRepeating: true },
      ]),
    cup.repeat &&
      !cup.series?.nextId &&
      asking(
        "Stop repeating",
        "Make this the last of the league",
        "No more cups follow this one. The season table stays.",
        ["PATCH", "", { repeat: "" }],
      ),
    cancellable &&
      asking(
        "Cancel the cup",
        cup.repeat ? "And end the league" : "Until someone has raced",
        `${cup.repeat ? "The league ends with it. " : ""}${entrants} This cannot be undone.`,
        ["POST", "/cancel", {}],
      ),
  ];
  return tools.filter((tool) => tool !== false && tool !== null);
}

/**
 * A row whose button takes something away after a question, or gives it back at once.
 * @param {HTMLElement} about
 * @param {{ name: string, taken: boolean, verbs: [take: string, giveBack: string], warning: string }} words
 * @param {(method: "PUT" | "DELETE") => Promise<unknown>} change
 */
function reversibleRow(about, { name, taken, verbs, warning }, change) {
  const verb = verbs[Number(taken)];
  async function act() {
    if (taken) await change("DELETE");
    else if (
      await confirmDialog({ title: `${verb} ${name}?`, body: warning, confirm: verb, cancel: "Go back" })
    )
      await change("PUT");
  }
  return h("li", null, about, actionButton("small", `${verb} ${name}`, act, verb));
}

/** @param {CupFeed} feed */
function openRounds(feed) {
  const list = h("ul", { class: "person-list", "aria-label": "Rounds", tabindex: -1 });
  const draw = () =>
    syncList(
      list,
      feed.cup.rounds.map((round) => ({ ...round, key: String(round.number) })),
      ({ number, game, state, racerCount, void: taken }) => {
        const racing = feed.cup.pace === "live" && state === "running";
        const progress = racing ? "racing now" : plural(racerCount, "run");
        const detail = `${findGame(game).name} · ${taken ? "void" : progress}`;
        const warning = racing
          ? "The race runs on, but gives no points. You can restore it."
          : racerCount
            ? "It gives no points and knocks nobody out. The table is counted again, so the winner may change. You can restore it."
            : "It will not be played or counted.";
        return reversibleRow(
          h("div", { class: "person-about" }, h("b", null, `Round ${number}`), h("small", null, detail)),
          { name: `round ${number}`, taken, verbs: ["Void", "Restore"], warning },
          (method) => feed.change(method, `/rounds/${number}/void`),
        );
      },
    );
  draw();
  openDialog("Void a round", list).addEventListener("close", feed.on("change", draw));
}

/**
 * Case and accents do not matter to a search.
 * @param {string} text
 */
const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").trim().toLowerCase();

/** @param {CupFeed} feed */
async function openPlayers(feed) {
  const { standings, size } = feed.view;
  /** @type {CupStanding[]} */
  const everyone = standings.length === size ? standings : (await api("GET", feed.path)).standings;
  const players = everyone.map(({ player, disqualified }) => ({ player, disqualified }));
  const search = textInput("Find a player", { type: "search", placeholder: "Find a player", oninput: draw });
  const list = h("ul", { class: "person-list", "aria-label": "Players", tabindex: -1 });
  const status = h("p", { class: "note", role: "status" });
  const warning =
    "They lose their points and cannot race on, and the table is counted again. You can reinstate them.";

  function draw() {
    const matches = players.filter(({ player }) => plain(player.name).includes(plain(search.value)));
    syncList(list, withPeople(matches.slice(0, MOST_MATCHES)), ({ key, person, disqualified }) => {
      const about = h(
        "div",
        { class: "person-about" },
        h("bdi", null, person.name),
        disqualified && h("small", null, "Disqualified"),
      );
      const row = reversibleRow(
        about,
        { name: person.name, taken: disqualified, verbs: ["Disqualify", "Reinstate"], warning },
        async (method) => {
          await feed.change(method, `/disqualified/${key}`);
          for (const each of players) if (each.player.id === key) each.disqualified = method === "PUT";
          draw();
        },
      );
      row.prepend(avatar(person));
      return row;
    });
    const more = matches.length - MOST_MATCHES;
    setText(
      status,
      more > 0 ? `And ${formatCount(more)} more.` : matches.length === 0 ? "Nobody has that name." : "",
    );
  }

  draw();
  openDialog("Disqualify a player", h("div", null, search), list, status);
}
