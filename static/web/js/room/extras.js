// The part of a room that is fetched after the cards.

export { keepCompany } from "../quick/company.js";
export { withCurrentNames } from "../results/names.js";
export { standingsPanel } from "../results/standings.js";
export { createSoloResults } from "../solo/results.js";
export { openHelp } from "../table/help.js";
export { openScreenDialog } from "../watch/screen-dialog.js";
export { createCupStage } from "./cup-stages.js";
export { explainForcedName } from "./forced-name.js";
export { hold, makeWayFor } from "./holding.js";
export { openHostTools, openLaterStarts, openRemoved } from "./host-dialogs.js";
export { openInviteDialog } from "./invite-dialog.js";
export { openBots, openMember, openRename } from "./member-dialogs.js";
export { createResults } from "./results.js";
export { seriesPanel } from "./series.js";
export { openSettings } from "./settings.js";
