import { ApiError } from "../net/api.js";
import { SITE_NAME } from "../state/site.js";

/** @typedef {"room" | "podium" | "pages" | "study" | "cups" | "screen" | "admin"} Sheet A file of css/sheets/. */

/** @type {Map<Sheet, Promise<unknown>>} */
const sheets = new Map();

/**
 * Returns a function that loads a part of the client with its styles. If a file does not arrive, that fails with the
 * code "missing_files", on which `failedPage` reloads once it can.
 * @template T
 * @param {() => Promise<T>} load A dynamic import.
 * @param {...Sheet} needed
 * @returns {() => Promise<T>}
 */
export function lazy(load, ...needed) {
  return async () => {
    try {
      const styles = needed.map((sheet) => sheets.get(sheet) ?? loadSheet(sheet));
      const [module] = await Promise.all([load(), ...styles]);
      return module;
    } catch (error) {
      // Every browser reports a module that it could not fetch as a TypeError.
      throw error instanceof TypeError ? missingFiles() : error;
    }
  };
}

/**
 * The HTML has an empty link for each sheet, so their order does not depend on where the visitor has been.
 * @param {Sheet} sheet
 */
function loadSheet(sheet) {
  const link = /** @type {HTMLLinkElement} */ (document.getElementById(`${sheet}-styles`));
  const loading = new Promise((resolve, reject) => {
    link.onload = resolve;
    link.onerror = () => {
      sheets.delete(sheet);
      link.removeAttribute("href");
      reject(missingFiles());
    };
    link.href = link.dataset.href ?? "";
  });
  sheets.set(sheet, loading);
  return loading;
}

function missingFiles() {
  return new ApiError(
    "missing_files",
    `Part of ${SITE_NAME} did not arrive. It may have been updated, or your connection may have dropped.`,
  );
}
