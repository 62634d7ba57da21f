// The moderators' pages.
export * as admin from "../admin/page.js";
