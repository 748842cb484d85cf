// Launches the system's Chromium and Firefox. Puppeteer drives them because it leaves window
// focus and tab visibility real.

import fs from "node:fs";
import path from "node:path";
import { after, before, describe } from "node:test";
import puppeteer from "puppeteer-core";

const PROGRAMS = {
  chromium: ["chromium", "chromium-browser", "google-chrome"],
  firefox: ["firefox-esr", "firefox"],
};

/** The browsers to test in. `PLAYDOC_BROWSERS=chromium` narrows a run by hand. */
export const BROWSERS = process.env.PLAYDOC_BROWSERS?.split(",") ?? Object.keys(PROGRAMS);

const VIEWPORT = { width: 1280, height: 800 };
const LAUNCH_TIMEOUT_MS = 120_000;

/** Keeps Chromium off the network. */
const CHROMIUM_FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

function findProgram(name) {
  const setting = `PLAYDOC_${name.toUpperCase()}`;
  const folders = process.env.PATH.split(path.delimiter);
  const candidates = PROGRAMS[name].flatMap((file) => folders.map((dir) => path.join(dir, file)));
  const program = process.env[setting] ?? candidates.find((file) => fs.existsSync(file));
  if (!program) throw new Error(`${name} is not on PATH: install it, or set ${setting}`);
  return program;
}

/** Launches "chromium" or "firefox", with Puppeteer's `options`. The caller closes it. */
export function launch(name, { args = [], chromiumArgs = [], ...options } = {}) {
  // Chromium refuses to run as root with its sandbox on.
  const sandbox = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
  return puppeteer.launch({
    browser: name === "firefox" ? "firefox" : "chrome",
    executablePath: findProgram(name),
    args: name === "firefox" ? args : [...CHROMIUM_FLAGS, ...sandbox, ...chromiumArgs, ...args],
    defaultViewport: VIEWPORT,
    timeout: LAUNCH_TIMEOUT_MS,
    ...options,
  });
}

/**
 * Opens a tab that closes when the test `t` ends. `page.errors` gathers uncaught exceptions and
 * console errors. `prepare(page)` runs before the page loads.
 */
export async function openPage(t, browser, url, { viewport, prepare } = {}) {
  const page = await browser.newPage();
  t.after(() => page.isClosed() || page.close());
  page.errors = [];
  page.on("pageerror", (error) => page.errors.push(String(error)));
  page.on("console", (message) => message.type() === "error" && page.errors.push(message.text()));
  if (viewport) await page.setViewport(viewport);
  await prepare?.(page);
  await page.goto(url);
  return page;
}

/**
 * Declares a suite for each browser, which is open for that suite alone. `declare` gets
 * `{ name, browser, open(t, url, options) }`; `browser` is set once the tests run.
 */
export function eachBrowser(title, declare, { only = BROWSERS, ...options } = {}) {
  for (const name of BROWSERS.filter((name) => only.includes(name))) {
    describe(`${title} in ${name}`, () => {
      const session = { name, open: (t, ...rest) => openPage(t, session.browser, ...rest) };
      before(async () => (session.browser = await launch(name, options)));
      after(() => session.browser?.close());
      declare(session);
    });
  }
}
