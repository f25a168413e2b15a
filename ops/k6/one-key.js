// 100 parallel POSTs of one key must give one 201 and 99 times 200, all with one body. See docs/testing.md.
import { check } from "k6";
import { Counter } from "k6/metrics";
import { WAIT, order, send, summaryTrendStats } from "./api.js";

const TWINS = 100;
const created = new Counter("created");
const replayed = new Counter("replayed");

export const options = {
  vus: 1,
  iterations: 1,
  batch: TWINS,
  batchPerHost: TWINS,
  summaryTrendStats,
  thresholds: { created: ["count==1"], replayed: [`count==${TWINS - 1}`], checks: ["rate==1"] },
};

export default function () {
  const key = __ENV.KEY || crypto.randomUUID();
  const twins = (headers) => send(...Array.from({ length: TWINS }, () => order(key, 2, headers)));

  const replies = twins(WAIT);
  const first = replies.find((reply) => reply.status === 201);
  const isReplay = (reply) => reply.status === 200 && reply.body === first?.body;
  created.add(replies.filter((reply) => reply.status === 201).length);
  replayed.add(replies.filter(isReplay).length);
  console.log(`Key ${key} got: ${tally(replies)}`);

  twins({}).forEach((reply) => check(reply, { "a later retry gets the same body without waiting": isReplay }));
}

function tally(replies) {
  const statuses = replies.map((reply) => reply.status || "no answer");
  return [...new Set(statuses)].map((one) => `${statuses.filter((other) => other === one).length} x ${one}`).join(", ");
}
