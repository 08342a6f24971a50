import { execFileSync } from "node:child_process";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { afterAll, beforeAll, onTestFinished } from "vitest";

/** Opens a page offline, and notes each request, error and breach of the page's policy. */
type OpenPage = (
  html: string,
  options?: BrowserContextOptions,
) => Promise<{ page: Page; troubles: string[] }>;

/** Keeps one Chromium for the tests of the calling file. */
export function useBrowser(): OpenPage {
  let browser: Browser;
  beforeAll(async () => {
    const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
    browser = await chromium.launch({ executablePath });
  });
  afterAll(() => browser?.close());

  return async (html, options) => {
    const page = await browser.newPage({ offline: true, ...options });
    onTestFinished(() => page.close());
    const troubles: string[] = [];
    page.on("request", (request) => troubles.push(request.url()));
    page.on("console", (message) => troubles.push(message.text()));
    page.on("pageerror", (error) => troubles.push(error.message));
    await page.setContent(html);
    return { page, troubles };
  };
}
