// Workers, in a browser.

export const cores = globalThis.navigator?.hardwareConcurrency ?? 1;

/**
 * @param {Worker} worker
 * @returns {import("./pool.js").Thread}
 */
export const threadOf = (worker) => ({
  post: (message) => worker.postMessage(message),
  listen(listener) {
    worker.onmessage = listener && (({ data }) => listener(data));
    worker.onerror = listener && (() => listener({ lost: "minpush's worker could not be loaded" }));
  },
  end: () => worker.terminate(),
});
