/** @import { CupFeed } from "./feed.js" */
import { showCupPicker } from "../friends/dialogs.js";
import { textInput } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { icon, strokeIcon } from "../ui/icons.js";
import { loopbackNote } from "../ui/loopback-note.js";
import { sendButtons } from "../ui/share.js";
import { openScreenDialog } from "../watch/screen-dialog.js";
import { openOrganiser } from "./organiser.js";
import { hasResults } from "./progress.js";
import { isOver } from "./summary.js";

const DOWNLOAD = "M12 4v11m-5-5 5 5 5-5M5 20h14";

/**
 * The ways to take a cup elsewhere, and the organiser's way in.
 * @param {CupFeed} feed
 */
export function createTools(feed) {
  const files = `/api/v1${feed.path}`;
  const share = tool(icon("share"), "Share", "Share", () => openShare(feed));
  const invite = tool(icon("people"), "Invite", "Invite a friend", () => showCupPicker(feed.cup.id));
  const calendar = tool(icon("calendar"), "Calendar", "Add to calendar", `${files}/calendar.ics`);
  const csv = tool(strokeIcon(DOWNLOAD), "CSV", "Download CSV", `${files}/standings.csv`);
  const screen = tool(icon("screen"), "Screen", "Big screen", () => openScreenDialog(feed.path));
  const organise = tool(icon("crown"), "Organise", "Organise", () => openOrganiser(feed));
  organise.classList.add("solid");
  const element = h("div", { class: "cup-tools" }, share, invite, calendar, csv, screen, organise);

  function update() {
    const { cup, you, me } = feed;
    element.hidden = cup.duel;
    invite.hidden = !me || !cup.entriesOpen;
    calendar.hidden = !cup.startsAt || isOver(cup) || (cup.state === "running" && cup.pace === "live");
    screen.hidden = cup.state === "cancelled";
    csv.hidden = !hasResults(cup);
    organise.hidden = !you.organiser || (cup.state === "cancelled" && !cup.repeat);
  }

  return { element, update };
}

/**
 * @param {SVGElement} symbol
 * @param {string} brief What a phone has room for.
 * @param {string} label
 * @param {string | (() => unknown)} target A file to download, or what a press does.
 */
function tool(symbol, brief, label, target) {
  const props = { class: "button small", "aria-label": label };
  const parts = [symbol, h("small", null, brief), h("span", null, label)];
  return typeof target === "string"
    ? h("a", { ...props, href: target, download: true }, parts)
    : h("button", { ...props, type: "button", onclick: target }, parts);
}

/** @param {CupFeed} feed */
function openShare({ cup, inviteUrl }) {
  /** @type {(label: string, url: string) => HTMLElement} */
  const link = (label, url) => {
    /** @type {HTMLInputElement} */
    const field = textInput(label, { value: url, readonly: true, onfocus: () => field.select() });
    const buttons = sendButtons(() => url, "Link", cup.title);
    const caption = h("span", { "aria-hidden": true }, label);
    return h("div", { class: "field" }, caption, h("div", { class: "personal-link" }, field, buttons));
  };
  openDialog(
    "Share this cup",
    h("p", { class: "soft" }, "Anyone with the link can follow it, and enter while entries are open."),
    link("Link to this cup", inviteUrl),
    cup.series &&
      link("Link that always leads to the next", inviteUrl.replace(/\/cups\/[^/#]+(?=#|$)/, cup.series.url)),
    loopbackNote(inviteUrl),
  );
}
