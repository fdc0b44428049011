// Where the editor's model is. Here it is the program that served the page, and the site puts a worker in its place.

export const host = {
  /** @param {string} route @param {string | Blob} body @param {AbortSignal} [signal] @returns {Promise<Response>} */
  send: (route, body, signal) =>
    fetch(route, { method: "POST", body, signal }).catch((error) => {
      throw signal?.aborted ? error : new Error("Lifeworks is not answering, so that was not done");
    }),
  /** The ways of sharing that only this host has. @type {(subject: () => object) => HTMLElement[]} */
  sharing: () => [],
};
