// What a moderator can do to a player. Each is drawn as its opposite once it is done.
/** @import { Account, Act } from "./types.js" */

import { api } from "../net/api.js";
import { actionButton } from "../ui/action.js";
import { button, form, textInput } from "../ui/controls.js";
import { confirmDialog, openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";

const LAST_MODERATOR = {
  ask: "Leave the site with no moderator?",
  help: "You are the last one. Nobody will read reports until the operator makes a link for another",
};

/**
 * @typedef {object} Action
 * @property {string} label
 * @property {string} help
 * @property {(act: Act) => Promise<unknown>} run
 */

/**
 * @param {Account} account
 * @param {string} route After the player's path.
 * @param {object} body
 * @param {{ label: string, help: string, done: string, ask?: string }} words `ask` is the question to confirm first.
 * @returns {Action}
 */
function post({ player }, route, body, { label, help, done, ask }) {
  /** @param {Act} act */
  async function run(act) {
    if (ask && !(await confirmDialog({ title: ask, body: `${help}.`, confirm: label }))) return;
    await act(`players/${player.id}/${route}`, body, done);
  }
  return { label, help, run };
}

/** @param {Account} account */
export function banAction(account) {
  const { banned, player } = account;
  const words = banned
    ? {
        label: "Lift ban",
        help: "They can play again, under their name and on the leaderboards",
        done: "The ban is lifted",
      }
    : {
        label: "Ban",
        help: "They can no longer play, and are taken off the leaderboards. Their name and cups are hidden, and their chat is erased",
        done: "Banned",
        ask: `Ban ${player.name}?`,
      };
  return post(account, "ban", { banned: !banned }, words);
}

/** @param {Account} account */
export function boardsAction(account) {
  const words = account.offBoards
    ? {
        label: "Put back",
        help: "Their results return to the leaderboards",
        done: "They are back on the leaderboards",
      }
    : {
        label: "Take off leaderboards",
        help: "They still play, but no leaderboard shows them",
        done: "They are off the leaderboards",
      };
  return post(account, "boards", { offBoards: !account.offBoards }, words);
}

/** @param {Account} account */
export function roleAction(account) {
  const { moderator, player } = account;
  const words = moderator
    ? {
        label: "Remove moderator",
        help: "They lose this page, and only a moderator or the operator can give it back",
        done: "They are no longer a moderator",
        ask: `Remove ${player.name} as a moderator?`,
      }
    : {
        label: "Make moderator",
        help: "They can do all that you can, which includes removing you",
        done: "They are now a moderator",
        ask: `Make ${player.name} a moderator?`,
      };
  const action = post(account, "moderator", { moderator: !moderator }, words);
  if (!moderator) return action;
  const lastAction = post(account, "moderator", { moderator: false }, { ...words, ...LAST_MODERATOR });
  /** @type {Action["run"]} */
  const run = async (act) => ((await isLastModerator()) ? lastAction : action).run(act);
  return { ...action, run };
}

/**
 * Asks before the log's Undo takes the role from the last moderator.
 * @param {{ moderator?: boolean }} body Of the request that undoes.
 */
export async function mayUndo({ moderator }) {
  if (moderator !== false || !(await isLastModerator())) return true;
  return confirmDialog({
    title: LAST_MODERATOR.ask,
    body: `${LAST_MODERATOR.help}.`,
    confirm: "Remove moderator",
  });
}

/** Whether the moderator who is asking is the only one. */
async function isLastModerator() {
  return (await api("GET", "/admin/summary")).moderators === 1;
}

/**
 * @param {Account} account
 * @returns {Action[]}
 */
export function nameActions(account) {
  const { nameLocked, formerName } = account;
  const help = "The old name and its chat go, and they cannot change the new one";
  const actions = [
    { label: "Rename", help, run: async (/** @type {Act} */ act) => openRename(account, help, act) },
  ];
  const free = { label: "Free name", help: "They may choose a name again", done: "Their name is free" };
  const revert = {
    label: "Give name back",
    help: `They are “${formerName}” again`,
    done: "They have their name back",
  };
  return [
    ...actions,
    ...(nameLocked ? [post(account, "free-name", {}, free)] : []),
    ...(formerName ? [post(account, "free-name", { revert: true }, revert)] : []),
  ];
}

/**
 * @param {Action} action
 * @param {Account} account
 * @param {Act} act
 */
export function actionControl({ label, run }, { player }, act) {
  return actionButton("small", `${label}: ${player.name}`, () => run(act), label);
}

/**
 * @param {Account} account
 * @param {string} help
 * @param {Act} act
 */
function openRename({ player }, help, act) {
  const input = textInput("New name", {
    value: `Player ${player.id.slice(0, 4).toUpperCase()}`,
    autofocus: true,
  });
  async function save() {
    await act(`players/${player.id}/rename`, { name: input.value || " " }, "Renamed");
    dialog.close();
  }
  const dialog = openDialog(
    `Rename ${player.name}`,
    form(
      "stack",
      save,
      h("p", { class: "soft" }, `${help}.`),
      input,
      h(
        "div",
        { class: "dialog-actions" },
        button("", () => dialog.close(), "Cancel"),
        h("button", { class: "button primary" }, "Rename"),
      ),
    ),
  );
  input.select();
}
