import { getPref } from "../state/prefs.js";

/** @typedef {[semitones: number, startS: number, lengthS: number, volume: number]} Note above middle C */

/** @satisfies {Record<string, Note[]>} */
const SOUNDS = {
  count: [[7, 0, 0.12, 0.14]],
  go: [
    [19, 0, 0.4, 0.14],
    [12, 0, 0.4, 0.1],
  ],
  pick: [[14, 0, 0.035, 0.07]],
  draw: [
    [2, 0, 0.04, 0.08],
    [9, 0.035, 0.05, 0.06],
  ],
  pair: [
    [7, 0, 0.09, 0.12],
    [14, 0.05, 0.2, 0.11],
  ],
  wrong: [
    [-11, 0, 0.09, 0.18],
    [-13, 0.08, 0.14, 0.18],
  ],
  back: [
    [7, 0, 0.06, 0.09],
    [2, 0.05, 0.1, 0.09],
  ],
  deadEnd: [
    [0, 0.18, 0.2, 0.15],
    [-5, 0.34, 0.45, 0.15],
  ],
  freeze: [
    [31, 0, 0.3, 0.04],
    [26, 0.07, 0.3, 0.04],
    [22, 0.14, 0.5, 0.04],
  ],
  thaw: [
    [19, 0, 0.1, 0.09],
    [24, 0.08, 0.25, 0.09],
  ],
  ahead: [
    [24, 0.16, 0.08, 0.05],
    [28, 0.22, 0.08, 0.05],
    [31, 0.28, 0.2, 0.05],
  ],
  behind: [
    [9, 0, 0.1, 0.05],
    [5, 0.09, 0.18, 0.05],
  ],
  closing: [
    [16, 0, 0.5, 0.1],
    [16, 0.22, 0.7, 0.1],
  ],
  clear: [0, 4, 7, 12, 16, 19, 24].map((pitch, i) => [pitch + 7, i * 0.07, 0.35 + i * 0.1, 0.09]),
};

const MIDDLE_C_HZ = 261.63;

/** @type {AudioContext | undefined} */
let audio;

/**
 * @param {keyof typeof SOUNDS} name
 * @param {number} [raise] semitones to transpose it by
 */
export function playSound(name, raise = 0) {
  // Before the first gesture a browser refuses sound, and would play what was queued all at once.
  if (!getPref("sound") || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});

  for (const [semitones, startS, lengthS, volume] of SOUNDS[name]) {
    const start = audio.currentTime + startS;
    const frequency = MIDDLE_C_HZ * 2 ** ((semitones + raise) / 12);
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const envelope = new GainNode(audio, { gain: 0 });
    envelope.gain.setValueAtTime(0, start);
    envelope.gain.linearRampToValueAtTime(volume, start + 0.005);
    envelope.gain.exponentialRampToValueAtTime(0.0001, start + lengthS);
    tone.connect(envelope).connect(audio.destination);
    tone.start(start);
    tone.stop(start + lengthS);
  }
}
