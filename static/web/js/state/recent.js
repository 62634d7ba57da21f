import { storageKey } from "./site.js";

/** @typedef {Pick<Storage, "getItem" | "setItem" | "removeItem">} Store */

/**
 * Values by id that outlive the tab, of which only the last few written are kept. Storage that is full or forbidden
 * loses them and nothing else.
 * @template T
 */
export class Recent {
  #key;
  #limit;
  #store;

  /**
   * @param {string} name
   * @param {number} limit
   * @param {() => Store} [store] A function, since merely naming localStorage throws where a browser forbids it.
   */
  constructor(name, limit, store = () => localStorage) {
    this.#key = storageKey(name);
    this.#limit = limit;
    this.#store = store;
  }

  /**
   * @param {string} id
   * @returns {T | null}
   */
  get(id) {
    return this.#read(`${this.#key}.${id}`);
  }

  /**
   * @param {string} id
   * @param {T | null} value Null removes it.
   */
  set(id, value) {
    const listed = this.#read(this.#key);
    const others = Array.isArray(listed) ? listed.filter((other) => other !== id) : [];
    const ids = value === null ? others : [id, ...others];
    const dropped = value === null ? [id] : ids.splice(this.#limit);
    try {
      const store = this.#store();
      for (const old of dropped) store.removeItem(`${this.#key}.${old}`);
      store.setItem(this.#key, JSON.stringify(ids));
      if (value !== null) store.setItem(`${this.#key}.${id}`, JSON.stringify(value));
    } catch {
      // The page still has the value for as long as it is open.
    }
  }

  /**
   * The place of one id, for something that needs no other.
   * @param {string} id
   * @returns {Slot<T>}
   */
  slot(id) {
    return { get: () => this.get(id), set: (value) => this.set(id, value) };
  }

  /** @param {string} key */
  #read(key) {
    try {
      return JSON.parse(this.#store().getItem(key) ?? "null");
    } catch {
      return null;
    }
  }
}

/**
 * @template T
 * @typedef {{ get(): T | null, set(value: T | null): void }} Slot
 */
