import { test } from "@playwright/test";
import { recordFrames } from "./frametail.js";

// Playwright's trace and video take frames' time. With a server, a content security policy would keep the SDK out.
test.use({ bypassCSP: true, trace: "off", video: "off" });

test("the home page's frames are recorded", async ({ page }) => {
  await page.goto("/");
  await recordFrames(page, "home", async () => {
    // Your scrolling, clicking or playing goes here. The first two seconds count as warm-up.
    await page.waitForTimeout(8000);
  });
});
