/**
 * Reads a room code however it was typed or pasted: in any case, spaced or dashed, or inside a link.
 * @param {string} text
 * @returns {{ code: string, watch: boolean } | null} `watch` when the link was to the watch page.
 */
export function readRoomCode(text) {
  const plain = text.normalize("NFKC");
  const link = /\/(r|watch)\/([a-z\d-]+)/i.exec(plain);
  const code = (link?.[2] ?? plain)
    .toUpperCase()
    .replace(/[\s\p{Pd}\p{Cf}]/gu, "")
    .replace(/O/g, "0")
    .replace(/[IL]/g, "1");
  return /^[A-Z\d]{6}$/.test(code) ? { code, watch: link?.[1].toLowerCase() === "watch" } : null;
}
