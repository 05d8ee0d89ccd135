// Each also claims to be those after it.
const BROWSERS = Object.entries({
  Edge: /Edg\w*\/(\d+)/,
  Opera: /OPR\/(\d+)/,
  Samsung: /SamsungBrowser\/(\d+)/,
  Firefox: /(?:Firefox|FxiOS)\/(\d+)/,
  Chrome: /(?:Chrome|CriOS)\/(\d+)/,
  Safari: /Version\/(\d+).*Safari/,
});

/** Few values each, so that they can label metrics. @param {{userAgent?: string, maxTouchPoints?: number}} navigator */
export function deviceTags({ userAgent = "", maxTouchPoints = 0 } = {}) {
  if (!userAgent.startsWith("Mozilla")) return {};
  const [browser, pattern] = BROWSERS.find(([, each]) => each.test(userAgent)) ?? ["other"];
  // An iPad claims to be a Mac.
  const isTouch = /iPad|Android/.test(userAgent) || (/Macintosh/.test(userAgent) && maxTouchPoints > 1);
  const device = /^(?!.*iPad).*Mobi/.test(userAgent) ? "phone" : isTouch ? "tablet" : "desktop";
  return { browser, browserVersion: pattern?.exec(userAgent)?.[1] ?? "other", device };
}
