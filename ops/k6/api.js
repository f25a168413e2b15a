// The requests that both scripts send, with the time of those that wait kept apart from the rest.
import http from "k6/http";
import { Trend } from "k6/metrics";

const api = (__ENV.API || "http://127.0.0.1:8080").trim().replace(/\/+$/, "");
const token = (__ENV.TOKEN || "").trim().replace(/^Bearer\s+/i, "");
if (!token) {
  throw new Error('Give a token, as in: -e TOKEN="$(./onceward token)"');
}

const waitingRequests = new Trend("waiting_requests", true);
const otherRequests = new Trend("other_requests", true);

export const WAIT = { Prefer: "wait=25" };
export const summaryTrendStats = ["count", "med", "p(95)", "p(99)", "max"];

export function order(key, quantity, headers = {}) {
  return {
    method: "POST",
    url: `${api}/orders`,
    body: JSON.stringify({ customerId: "k6", items: [{ sku: "A1", quantity }] }),
    params: params("/orders", { "Content-Type": "application/json", "Idempotency-Key": key, ...headers }),
  };
}

export function status(location) {
  return { method: "GET", url: api + location, params: params("/commands/{id}", {}) };
}

/** Sends them side by side, and returns their replies in the same order. */
export function send(...requests) {
  const replies = http.batch(requests);
  replies.forEach((reply, i) => {
    // A request that got no answer has no duration, and would flatter the figures.
    if (reply.status !== 0) {
      (requests[i].params.headers.Prefer ? waitingRequests : otherRequests).add(reply.timings.duration);
    }
  });
  return replies;
}

function params(name, headers) {
  return { headers: { Authorization: `Bearer ${token}`, ...headers }, tags: { name }, timeout: "40s" };
}
