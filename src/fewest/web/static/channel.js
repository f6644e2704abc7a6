// Asking the server. A channel has one question at a time: a new one cancels the last.

import { clearErrors, showError } from "./messages.js";

const GONE = { error: "Fewest does not answer. Is `fewest serve` still running?" };

function post(path, fields, signal) {
  const isFile = fields instanceof Blob;
  const headers = { "Content-Type": isFile ? "application/octet-stream" : "application/json" };
  const body = isFile ? fields : JSON.stringify(fields);
  // The path is relative, since on a phone the page's address starts with a secret.
  return fetch(`.${path}`, { method: "POST", headers, body, signal });
}

async function* messagesIn(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

export class Channel {
  #root;
  #question = new AbortController();
  #ticket = null;

  /** Errors are shown under `root`. */
  constructor(root) {
    this.#root = root;
  }

  /** Gives the answer; false if the server refused; or null if the question was cancelled. */
  async ask(path, fields, onReport) {
    this.cancel();
    const { signal } = (this.#question = new AbortController());
    clearErrors(this.#root);
    let answer = GONE;
    try {
      for await (const message of messagesIn(await post(path, fields, signal))) {
        if (signal.aborted) break;
        this.#ticket = message.ticket;
        if (message.ticket) onReport?.(message);
        else answer = message;
      }
    } catch (error) {
      if (!signal.aborted) console.warn(error);
    }
    if (signal.aborted) return null;
    if (!answer.error) return answer;
    showError(this.#root, answer);
    return false;
  }

  /** The server sees the connection close, and ends the search. */
  cancel() {
    this.#question.abort();
  }

  /** Asks for the best answer so far. */
  stop() {
    if (this.#ticket) post("/stop", { ticket: this.#ticket }).catch(console.warn);
  }
}
