/**
 * Listeners by event name.
 * @template Events The value that each event carries.
 */
export class Emitter {
  /** @type {Map<keyof Events, Set<(value: never) => void>>} */
  #listeners = new Map();

  /**
   * @template {keyof Events} K
   * @param {K} type
   * @param {(value: Events[K]) => void} listener
   * @param {AbortSignal} [signal] Unsubscribes too.
   * @returns {() => void} Unsubscribes.
   */
  on(type, listener, signal) {
    const listeners = this.#listeners.get(type) ?? new Set();
    this.#listeners.set(type, listeners.add(listener));
    const stop = () => void listeners.delete(listener);
    signal?.addEventListener("abort", stop);
    return stop;
  }

  /**
   * A listener added during the event does not hear it, and nor does one removed before its turn.
   * @template {keyof Events} K
   * @param {K} type
   * @param {Events[K]} value
   */
  emit(type, value) {
    const listeners = this.#listeners.get(type);
    for (const listener of [...(listeners ?? [])]) {
      if (listeners?.has(listener)) listener(/** @type {never} */ (value));
    }
  }
}
