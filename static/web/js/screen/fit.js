/** A room's most racers. A longer table shows its top. */
export const MOST_LINES = 100;

/** The most names in one, two and three columns. More take four. */
const COLUMN_LIMITS = [16, 44, 75];

/**
 * How a list is split so that all of it fits the screen.
 * @param {number} count
 */
export function fit(count) {
  const columns = 1 + COLUMN_LIMITS.filter((limit) => count > limit).length;
  return { columns, rows: Math.max(1, Math.ceil(count / columns)) };
}
