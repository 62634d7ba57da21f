/** @import { CupFeed } from "./feed.js" */
import { showCupPicker } from "../friends/dialogs.js";
import { button, textInput } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { icon, strokeIcon } from "../ui/icons.js";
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
  /** @type {(file: string, symbol: SVGElement, label: string) => HTMLElement} */
  const download = (file, symbol, label) =>
    h("a", { class: "button small", href: `/api/v1${feed.path}/${file}`, download: true }, symbol, label);
  const share = button("small", () => openShare(feed), icon("share"), "Share");
  const invite = button("small", () => showCupPicker(feed.cup.id), icon("people"), "Invite a friend");
  const calendar = download("calendar.ics", icon("calendar"), "Add to calendar");
  const csv = download("standings.csv", strokeIcon(DOWNLOAD), "Download CSV");
  const screen = button("small", () => openScreenDialog(feed.path), icon("screen"), "Big screen");
  const organise = button("small solid", () => openOrganiser(feed), icon("crown"), "Organise");
  const element = h("div", { class: "cup-tools" }, share, invite, screen, calendar, csv, organise);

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
      link("Link that always leads to the next", inviteUrl.replace(/\/cups\/[^/]+$/, cup.series.url)),
  );
}
