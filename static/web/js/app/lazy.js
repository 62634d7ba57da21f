import { ApiError } from "../net/api.js";

/**
 * Runs a dynamic import. If its files do not arrive, it fails with the code "missing_files", on which `failedPage`
 * reloads once it can.
 * @template T
 * @param {() => Promise<T>} load
 * @returns {Promise<T>}
 */
export function lazy(load) {
  return load().catch((error) => {
    // Every browser reports a module that it could not fetch as a TypeError.
    if (!(error instanceof TypeError)) throw error;
    throw new ApiError(
      "missing_files",
      "Part of Impatience did not arrive. It may have been updated, or your connection may have dropped.",
    );
  });
}
