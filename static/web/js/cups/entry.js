// Entering a cup, choosing a team and withdrawing.
/** @import { CupFeed } from "./feed.js" */
import { ensurePlayer } from "../app/identity.js";
import { plural } from "../text/format.js";
import { announce } from "../ui/announce.js";
import { button } from "../ui/controls.js";
import { confirmDialog, openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { teamName } from "./people.js";
import { choosesTeam } from "./progress.js";

/**
 * Enters the player, or moves them to another team.
 * @param {CupFeed} feed
 * @returns {Promise<boolean>} False if they backed out of choosing a team.
 */
export async function enterCup(feed) {
  const team = choosesTeam(feed.cup) ? await askTeam(feed) : undefined;
  if (team === null) return false;
  await ensurePlayer();
  await feed.change("POST", "/entries", { team });
  announce("You are entered.");
  return true;
}

/**
 * @param {CupFeed} feed
 * @returns {Promise<number | null>}
 */
function askTeam({ view }) {
  const choices = view.teams
    .toSorted((a, b) => a.team - b.team)
    .map(({ team, name, memberCount }) =>
      button(
        "choice",
        () => dialog.close(String(team)),
        h(
          "span",
          { class: "clip" },
          teamName(team, name),
          " ",
          h("small", null, plural(memberCount, "member")),
        ),
      ),
    );
  const dialog = openDialog("Choose your team", h("div", { class: "choices" }, choices));
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue ? Number(dialog.returnValue) : null)),
  );
}

/** @param {CupFeed} feed */
export async function withdraw(feed) {
  const body = feed.cup.entriesOpen
    ? "You can enter again for as long as entries are open."
    : "Entries are closed, so you could not enter again.";
  if (!(await confirmDialog({ title: "Withdraw from this cup?", body, confirm: "Withdraw" }))) return;
  await feed.change("DELETE", "/entries");
  announce("You have withdrawn.");
}

/** @param {CupFeed} feed */
export async function callOffDuel(feed) {
  const body = "It ends with no result, and your friend is told.";
  if (await confirmDialog({ title: "Call off this duel?", body, confirm: "Call off", cancel: "Keep it" }))
    await feed.change("POST", "/cancel", {});
}
