import assert from "node:assert/strict";
import { test } from "node:test";
import { deviceTags } from "../../../web/sdk/device.js";

const WEBKIT = "AppleWebKit/605.1.15 (KHTML, like Gecko)";
const MAC = `(Macintosh; Intel Mac OS X 10_15_7) ${WEBKIT} Version/17.4 Safari/605.1.15`;

test("a browser is told from those that it claims to be, and a tablet from a phone and a Mac", () => {
  for (const [agent, maxTouchPoints, expected] of [
    [`(Windows NT 10.0) ${WEBKIT} Chrome/126.0.0.0 Safari/537.36 Edg/125.0.1`, 10, "Edge 125 desktop"],
    [`(Linux; Android 10; K) ${WEBKIT} Chrome/126.0.0.0 Mobile Safari/537.36`, 5, "Chrome 126 phone"],
    [`(Linux; Android 10; K) ${WEBKIT} SamsungBrowser/25.0 Chrome/121.0.0.0 Safari/537.36`, 5, "Samsung 25 tablet"],
    [`(iPad; CPU OS 17_4 like Mac OS X) ${WEBKIT} CriOS/124.0 Mobile/15E148 Safari/604.1`, 5, "Chrome 124 tablet"],
    [`(iPhone; CPU iPhone OS 17_4 like Mac OS X) ${WEBKIT} Mobile/15E148`, 5, "other other phone"],
    ["(X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0", 0, "Firefox 128 desktop"],
    [MAC, 0, "Safari 17 desktop"],
    [MAC, 5, "Safari 17 tablet"],
  ]) {
    assert.equal(Object.values(deviceTags({ userAgent: `Mozilla/5.0 ${agent}`, maxTouchPoints })).join(" "), expected);
  }
});

test("outside a browser there are no such tags", () => {
  assert.deepEqual(deviceTags({ userAgent: "Node.js/22" }), {});
  assert.deepEqual(deviceTags(undefined), {});
});
