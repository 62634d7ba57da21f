/** @import { Mechanics, Position } from "../net/types.js" */
import { plural } from "../text/format.js";
import { cardName } from "./names.js";

/**
 * The order of the stock, and of the waste, for someone who cannot see it.
 * @param {Position} position
 * @param {Mechanics} rules
 */
export function describeStock({ piles, stock = [], waste = [], redeals = 0 }, rules) {
  if (!rules.stockRule) return "";
  const coming = stock.map(cardName).reverse();
  /** @type {string[]} */
  const parts = [];
  while (rules.stockRule === "piles" && coming.length > 0) {
    const spare = parts.length > 0 && coming.length < piles.length;
    const heading = spare ? "Then to the reserve" : `Deal ${parts.length + 1}`;
    parts.push(`${heading}: ${coming.splice(0, piles.length).join(", ")}.`);
  }
  if (parts.length > 0) return `Stock, each deal from pile 1 on. ${parts.join(" ")}`;

  parts.push(coming.length > 0 ? `Stock, next first: ${coming.join(", ")}.` : "The stock is empty.");
  if (waste.length > 0) parts.push(`Waste, from the top: ${waste.map(cardName).reverse().join(", ")}.`);
  if (rules.stockRule === "waste") parts.push(`${plural(redeals, "redeal")} left.`);
  return parts.join(" ");
}

/**
 * What the draw button does now, and how much of that is left.
 * @param {Position} position
 * @param {Mechanics} rules
 * @returns {[name: string, note: string]}
 */
export function describeDraw({ piles, stock = [], waste = [], redeals = 0 }, rules) {
  if (rules.stockRule === "piles") {
    return [
      "Deal",
      stock.length > 0 ? `${Math.max(1, Math.floor(stock.length / piles.length))} left` : "none left",
    ];
  }
  if (stock.length > 0) return ["Draw", redeals > 0 ? `${plural(redeals, "redeal")} left` : "last pass"];
  return redeals > 0 && waste.length > 0 ? ["Redeal", `${redeals} left`] : ["Draw", "none left"];
}
