/** @import { IconName } from "../ui/icons.js" */
/** @import { BoardId, Query } from "./types.js" */
import { formatDay } from "../text/dates.js";

/** @type {Record<BoardId, { symbol: IconName, tab: string, about: string }>} */
export const BOARDS = {
  fastest: {
    symbol: "clock",
    tab: "Fastest",
    about: "Each player’s best clear of a fresh deal, with no hint or rescue.",
  },
  daily: { symbol: "calendar", tab: "Daily", about: "One deal for all, and one attempt each." },
  rating: {
    symbol: "crown",
    tab: "Rating",
    about: "Earned in rated races. Provisional until it settles.",
  },
  victories: {
    symbol: "trophy",
    tab: "Victories",
    about: "First places in rated races: up to 5 a day over one opponent.",
  },
  deal: {
    symbol: "card",
    tab: "Deal",
    about: "Everyone’s best time on one deal. A time set by naming its code is unranked.",
  },
};

/**
 * @param {Query} query
 * @param {string} today
 */
export function titleOf({ board, difficulty, period, day }, today) {
  const when = period ? " this week" : "";
  switch (board) {
    case "fastest":
      return `Fastest on ${difficulty}${when}`;
    case "daily":
      return !day || day === today ? "Today’s deal" : `The deal of ${formatDay(day)}`;
    case "rating":
      return "Highest rated";
    case "victories":
      return `Most victories${when}`;
    default:
      return "Times on one deal";
  }
}

/**
 * Why a view has no rows, and what would change that.
 * @param {Query} query
 * @param {string} today
 * @returns {[title: string, advice: string]}
 */
export function emptinessOf({ board, day, view, cursor }, today) {
  if (cursor) return ["The leaderboard ends before this page", "Go back to the top to see who is on it."];
  if (view === "friends")
    return ["No friends here yet", "You and your friends appear once you are on this leaderboard."];
  if (view === "rivals")
    return ["No rivals here yet", "People you have raced appear once they are on this leaderboard."];
  if (board === "rating" || board === "victories")
    return ["First place is open", "Races between two or more people in a public room are rated."];
  if (board === "daily" && day && day !== today)
    return ["No times that day", "Nobody set a ranked time on this day’s deal."];
  return ["First place is open", "Nobody has set a time here yet. The first clear takes it."];
}
