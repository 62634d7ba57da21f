/** @import { View } from "../net/types.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Cup } from "./types.js" */
import { previousPath } from "../app/history.js";
import { ensurePlayer, whoAmI } from "../app/identity.js";
import { navigate, setTitle } from "../app/router.js";
import { ApiError, api, loadGames } from "../net/api.js";
import { getPref } from "../state/prefs.js";
import { Recent } from "../state/recent.js";
import { currentPath } from "../state/site.js";
import { button, form } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { notice } from "../ui/notice.js";
import { changesOf, draftOf, newDraft, settingsOf, skippedTime } from "./draft.js";
import { createControls } from "./form-controls.js";
import { furtherFields, paceField, roundFields, whenFields } from "./form-fields.js";
import { findCup, noSuchCup } from "./page.js";

/** @type {Recent<Partial<Draft>>} What has been changed in a form and not yet sent, by cup. */
const unsent = new Recent("cupDraft", 4);

/** The draft's fields that are not under More options. */
const IN_VIEW = ["title", "pace", "scheduled", "start", "openHours", "end", "roundCount", "rounds"];

/**
 * The form that makes a cup, or edits one.
 * @param {string} [id]
 * @returns {Promise<View>}
 */
export async function createPage(id) {
  const [games, me, found] = await Promise.all([loadGames(), whoAmI(), id ? findCup(id) : null]);
  if (id && !found) return noSuchCup();
  const cup = found?.cup;
  const heading = cup ? "Edit the cup" : "Make a cup";
  setTitle(heading);
  if (cup && !found.you?.organiser) return cannotEdit(cup, "Only its organiser can.");
  if (cup && cup.state !== "scheduled") return cannotEdit(cup, "A cup can be edited only before it starts.");

  const slot = unsent.slot(id ?? "new");
  const original = cup ? draftOf(cup, new Date()) : newDraft(getPref("game"), new Date());
  const kept = slot.get() ?? {};
  const draft = { ...original, ...kept };
  const controls = createControls(draft, () => slot.set(changesOf(original, draft)));
  const usualTitle = cup?.title ?? `${me.name}’s cup`;

  async function save() {
    const skipped = skippedTime(draft)?.slice(-5);
    if (skipped)
      throw new ApiError("bad_request", `There is no ${skipped} on that day, since the clocks go forward.`);
    const settings = settingsOf(draft, usualTitle, Date.now());
    await ensurePlayer();
    /** @type {{ cup: Cup }} */
    const saved = cup
      ? await api("PATCH", `/cups/${id}`, changesOf(settingsOf(original, usualTitle, Date.now()), settings))
      : await api("POST", "/cups", settings);
    slot.set(null);
    if (element.isConnected) leaveFor(saved.cup);
  }

  function startOver() {
    slot.set(null);
    navigate(currentPath());
  }

  const element = h(
    "div",
    { class: "page stack cup-form-page" },
    h(
      "header",
      { class: "cup-banner felt on-felt" },
      h(
        "div",
        null,
        h("h1", null, heading),
        !cup && h("p", { class: "soft" }, "Several races, one table, one link to send round."),
        cup?.repeat &&
          h("p", { class: "soft" }, "The league’s later cups change with it, day and time included."),
      ),
    ),
    Object.keys(kept).length > 0 &&
      h(
        "p",
        { class: "banner" },
        "This is as you left it, and not saved yet.",
        button("small", startOver, "Start over"),
      ),
    form(
      "panel cup-form",
      save,
      controls.text("title", "Title", { placeholder: usualTitle }),
      !cup && paceField(controls),
      whenFields(controls),
      roundFields(controls, games),
      h(
        "details",
        { open: Object.keys(kept).some((name) => !IN_VIEW.includes(name)) },
        h(
          "summary",
          null,
          h("b", null, "More options"),
          " ",
          h("small", null, "Knockout, teams, repeating, public"),
        ),
        h("div", null, furtherFields(controls)),
      ),
      h(
        "div",
        { class: "cup-form-actions" },
        h("button", { class: "button primary large" }, cup ? "Save" : "Make the cup"),
        cup && button("large", () => leaveFor(cup), "Back"),
      ),
    ),
  );
  return { element, destroy() {} };
}

/**
 * Shows a cup's page, so that Back leads neither to the form nor to that page again.
 * @param {Cup} cup
 */
function leaveFor({ id }) {
  const path = `/cups/${id}`;
  if (previousPath() === path) history.back();
  else navigate(path, { replace: true });
}

/**
 * @param {Cup} cup
 * @param {string} why
 */
function cannotEdit({ id }, why) {
  return notice(
    "lock",
    "You cannot edit this cup",
    why,
    h("a", { class: "button primary", href: `/cups/${id}` }, "See the cup"),
  );
}
