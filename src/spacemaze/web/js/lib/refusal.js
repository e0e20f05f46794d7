// What is thrown when something cannot be done. With no reason, the host could not be reached.

/** @import { Reason } from "protocol" */

export class Refusal extends Error {
  /** @param {Partial<Reason> | null} [reason] */
  constructor(reason) {
    super(reason?.detail);
    this.detail = reason?.detail;
    this.code = reason?.code ?? "unreachable";
    this.params = reason?.params ?? {};
  }
}

/** @param {unknown} error @param {...string} codes */
export const refusedWith = (error, ...codes) => error instanceof Refusal && codes.includes(error.code);
