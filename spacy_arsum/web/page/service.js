// Calls the service. Addresses are relative, so that a proxy may serve the page under a prefix.

const PROXY_CODES = { 413: "proxy_limit", 502: "offline", 503: "offline", 504: "timed_out" };

export class Problem extends Error {
  constructor({ code, error = "", values = {}, choices = [] }) {
    super(error);
    Object.assign(this, { code, values, choices });
  }
}

async function call(path, options) {
  let response;
  try {
    response = await fetch(path, options);
  } catch {
    throw new Problem({ code: "offline" });
  }
  const body = await response.json().catch(() => null);
  options?.signal.throwIfAborted();
  if (response.ok && body) return body;
  // A proxy's refusal is not in our shape.
  const code = PROXY_CODES[response.status] ?? "failed";
  throw new Problem(body?.code ? body : { code, error: `HTTP ${response.status}` });
}

export const configs = () => call("configs");

export const rank = (request, signal) => post("rank", request, signal);

export const ask = (request, signal) => post("ask", request, signal);

function post(path, request, signal) {
  const headers = { "Content-Type": "application/json" };
  // Half of an emoji, left by a careless cut, is no Unicode text.
  const whole = (_, value) =>
    typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value;
  return call(path, { method: "POST", headers, body: JSON.stringify(request, whole), signal });
}

/** A browser refuses a file that changed after it was picked, and `fetch` would blame the network. */
export async function checkUnchanged(file) {
  try {
    await file.slice(0, 1).arrayBuffer();
  } catch {
    throw new Problem({ code: "file_changed" });
  }
}

export function read(file, megabytes, signal) {
  if (file.size > megabytes * 1e6) {
    throw new Problem({ code: "too_large", values: { limit: megabytes, unit: "MB" } });
  }
  const body = new FormData();
  body.append("file", file);
  return call("read", { method: "POST", body, signal });
}
