/**
 * How the site's daily backups are going.
 * @typedef {object} Backup
 * @property {{ ageS: number } | null} last The latest good one.
 * @property {string | null} failure Why the latest attempt failed.
 * @property {boolean} overdue
 */

/** @param {Backup} backup */
export function backupAge({ last }) {
  if (!last) return "None yet";
  const hours = Math.floor(last.ageS / 3600);
  if (hours >= 48) return `${Math.floor(hours / 24)} days ago`;
  if (hours >= 1) return `${hours} h ago`;
  return last.ageS >= 60 ? `${Math.floor(last.ageS / 60)} min ago` : "Just now";
}

/**
 * @param {Backup} backup
 * @returns {string} Empty while all is well.
 */
export function backupWarning({ failure, overdue }) {
  if (failure)
    return `The latest backup failed, and will be tried again. Tell whoever runs the site: “${failure}”.`;
  if (overdue)
    return "The daily backup is overdue. Ask whoever runs the site to check that backups are still on.";
  return "";
}
