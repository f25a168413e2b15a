// RATE new orders a second for DURATION, from clients that wait, poll, retry or misuse a key. See docs/testing.md.
import { check, sleep } from "k6";
import execution from "k6/execution";
import http from "k6/http";
import { Counter } from "k6/metrics";
import { WAIT, order, send, status, summaryTrendStats } from "./api.js";

const rate = Number(__ENV.RATE || 50);
if (!Number.isInteger(rate) || rate < 1) {
  throw new Error("RATE must be a whole number of orders a second, at least 1");
}

const POLLS = 100;
const POLL_SECONDS = 0.25;
const orders = new Counter("orders");
http.setResponseCallback(http.expectedStatuses(200, 201, 202, 409));

export const options = {
  scenarios: {
    // Clients arrive whether or not earlier ones were answered, so a stall shows, in the end as dropped_iterations.
    mixed: {
      executor: "constant-arrival-rate",
      rate,
      duration: __ENV.DURATION || "1m",
      preAllocatedVUs: Math.min(rate, 1000),
      maxVUs: 1000,
    },
  },
  summaryTrendStats,
  thresholds: { checks: ["rate==1"], orders: ["count>0"] },
};

const CLIENTS = [waits, waits, waits, waits, polls, polls, polls, retries, retries, reusesItsKey];

export default function () {
  CLIENTS[execution.scenario.iterationInTest % CLIENTS.length](crypto.randomUUID());
  orders.add(1);
}

function waits(key) {
  const [reply] = send(order(key, 1, WAIT));
  check(reply, { "a client that waits gets 201": (it) => it.status === 201 });
}

function polls(key) {
  const accepted = submit(key);
  let state = "pending";
  for (let poll = 0; accepted.status === 202 && state === "pending" && poll < POLLS; poll++) {
    sleep(POLL_SECONDS);
    const [reply] = send(status(accepted.headers.Location));
    state = reply.status === 200 ? reply.json("state") : "unknown";
  }
  check(state, { "a client that polls sees its order succeed": (it) => it === "succeeded" });
}

function retries(key) {
  submit(key);
  const [first] = send(order(key, 1, WAIT));
  const [second] = send(order(key, 1));
  check(second, { "retries get 200 and one body": (it) => it.status === 200 && it.body === first.body });
}

function reusesItsKey(key) {
  submit(key);
  const [reply] = send(order(key, 2));
  check(reply, { "another body under the same key gets 409": (it) => it.status === 409 });
}

function submit(key) {
  const [reply] = send(order(key, 1));
  check(reply, { "a new key gets 202": (it) => it.status === 202 });
  return reply;
}
