// The back end of `minpush serve`: requests to the server that the page came from.

import { Refusal, Unreachable } from "./errors.js";

/**
 * Waits for the network, whose every failure but an abort means that the server has gone.
 * @template T
 * @param {Promise<T>} transfer
 * @param {AbortSignal | null} [signal]
 */
const arrival = (transfer, signal) =>
  transfer.catch((error) => {
    throw signal?.aborted ? error : new Unreachable("minpush does not answer");
  });

/**
 * @param {string} name
 * @param {RequestInit} options
 */
async function request(name, options) {
  const response = await arrival(fetch(`api/${name}`, options), options.signal);
  if (response.status >= 500) throw new Error(`internal fault: ${await response.text()}`);
  if (!response.ok) throw new Refusal(await response.text());
  return response;
}

/** @type {(name: string, options: RequestInit) => Promise<any>} */
const json = async (name, options) => arrival((await request(name, options)).json(), options.signal);

/** @type {(question: object, signal?: AbortSignal) => RequestInit} */
const post = (question, signal) => ({ method: "POST", body: JSON.stringify(question), signal });

/** @type {import("./api.js").Backend} */
export const backend = {
  remedy: "Start “minpush serve” again",
  get: (name) => json(name, {}),
  read: (content) => json("read", { method: "POST", body: content }),
  ask: (name, question, signal) => json(name, post(question, signal)),

  async solve(question, onReport, signal) {
    const { body } = await request("solve", post(question, signal));
    if (!body) throw new Error("the solver's answer is empty");
    const reader = body.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (;;) {
      const { value, done } = await arrival(reader.read(), signal);
      if (done) return;
      const lines = (unfinished + value).split("\n");
      unfinished = lines.pop() ?? "";
      for (const report of lines.map((line) => JSON.parse(line))) {
        if (report.refusal) throw new Refusal(report.refusal);
        onReport(report);
      }
    }
  },
};
