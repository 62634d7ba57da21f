/** @import { Subject } from "./open.js" */

import { ensurePlayer } from "../app/identity.js";
import { ApiError, api, codeOf } from "../net/api.js";
import { Recent } from "../state/recent.js";
import { currentPath, HAS_ABOUT } from "../state/site.js";
import { button, form, segmented, select } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { toast } from "../ui/toast.js";

/** The server's limit. It is not the field's `maxlength`, which would cut a pasted note short without a word. */
const MAX_LENGTH = 300;
const DRAFTS_KEPT = 8;

/** @typedef {{ playerId: string, reason: string, text: string }} Draft */

/** @type {Recent<Draft>} A note is kept until it is sent, however its dialog closes. */
const drafts = new Recent("report", DRAFTS_KEPT);

/**
 * Asks what is wrong, and sends it to the moderators.
 * @param {Subject[]} subjects
 */
export function openReport(subjects) {
  if (subjects.length === 0 || document.querySelector("dialog[open] .report")) return;
  const only = subjects.length === 1 ? subjects[0] : null;
  const saved = drafts.slot(only?.playerId ?? currentPath());
  /** @type {[string, string][]} */
  const reasons = [
    ["cheating", "Cheating"],
    ["name", "Their name"],
  ];
  if (only?.line) reasons.unshift(["chat", "Chat"]);
  const kept = saved.get();
  /** @type {Draft} */
  const draft = {
    playerId: (only ?? subjects.find(({ playerId }) => playerId === kept?.playerId))?.playerId ?? "",
    reason: (reasons.find(([reason]) => reason === kept?.reason) ?? reasons[0])[0],
    text: kept?.text ?? "",
  };

  /** @param {Partial<Draft>} change */
  function edit(change) {
    Object.assign(draft, change);
    saved.set(draft.text ? draft : null);
    drawQuote();
  }

  const quote = h("blockquote");
  function drawQuote() {
    quote.hidden = draft.reason !== "chat";
    fill(quote, h("bdi", { translate: "yes" }, only?.line?.text));
  }

  /** @type {HTMLTextAreaElement} */
  const note = h(
    "textarea",
    { class: "input", rows: 3, oninput: () => edit({ text: note.value }) },
    draft.text,
  );

  async function send() {
    const subject = subjects.find(({ playerId }) => playerId === draft.playerId);
    if (!subject) throw new ApiError("bad_request", "Choose whom to report.");
    const text = draft.text.trim();
    const { length } = [...text];
    if (length > MAX_LENGTH)
      throw new ApiError("bad_request", `A note can have ${MAX_LENGTH} characters, and this has ${length}.`);
    const { playerId, raceId, line } = subject;
    await ensurePlayer();
    const report = {
      playerId,
      reason: draft.reason,
      ...(text && { text }),
      ...(draft.reason === "cheating" && raceId && { raceId }),
    };
    const quoted = draft.reason === "chat" && { roomCode: line?.roomCode, lineId: line?.lineId };
    // The server quotes the line. If it no longer has it, the report is still worth making.
    await api("POST", "/reports", { ...report, ...quoted }).catch((error) =>
      quoted && codeOf(error) === "not_found" ? api("POST", "/reports", report) : Promise.reject(error),
    );
    saved.set(null);
    dialog.close();
    toast("Thank you. Your report is with the moderators.");
  }

  /** @type {[string, string][]} */
  const people = subjects.map(({ playerId, name }) => [playerId, name]);
  drawQuote();
  const dialog = openDialog(
    only ? `Report ${only.name}` : "Report a player",
    form(
      "report",
      send,
      !only &&
        select("Player", [["", "Choose a player"], ...people], draft.playerId, (playerId) =>
          edit({ playerId }),
        ),
      segmented("Reason", reasons, draft.reason, (reason) => edit({ reason })),
      quote,
      h("label", { class: "field" }, h("span", null, "Anything to add? (optional)"), note),
      h("p", { class: "note" }, "Only this site’s moderators see who sent a report."),
      // In a tab of its own, so that the report and the room stay open.
      HAS_ABOUT && h("a", { href: "/about", target: "_blank" }, "House rules and contact"),
      h(
        "div",
        { class: "dialog-actions" },
        button("", () => dialog.close(), "Cancel"),
        h("button", { class: "button primary" }, "Send report"),
      ),
    ),
  );
}
