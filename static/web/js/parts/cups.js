// A cup's own pages.
export * as form from "../cups/form-page.js";
export * as list from "../cups/list-page.js";
export * as cup from "../cups/page.js";
export * as season from "../cups/season-page.js";
