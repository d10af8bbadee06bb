// Stands before NACRE_URL and prints its own address. It loses the first answer to each POST, after the server
// has acted on it, and turns the second try away with 503. A client must get through that with one dataset or job.
import { createServer, request } from "node:http";

const tries = new Map();

const proxy = createServer((incoming, outgoing) => {
  const { method, headers } = incoming;
  const identity = `${incoming.url} ${headers["idempotency-key"]}`;
  const attempt = method === "POST" ? (tries.get(identity) ?? 0) + 1 : Infinity;
  tries.set(identity, attempt);
  if (attempt === 2) return incoming.resume().on("end", () => outgoing.writeHead(503).end());

  incoming.pipe(request(process.env.NACRE_URL + incoming.url, { method, headers }, (answer) => {
    if (attempt === 1) return answer.resume().on("end", () => outgoing.destroy());
    answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers));
  }));
});
proxy.listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${proxy.address().port}`));
