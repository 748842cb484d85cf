// Formulas as each engine lays them out, under a strict policy, on a phone and on paper.

import assert from "node:assert/strict";
import { before, test } from "node:test";
import { Site, everyEngine, serveStatic } from "../support/index.js";

const terms = Array.from({ length: 40 }, (_, n) => `y_{${n}}`).join("+");

const PAGE = String.raw`# Formulas

A sum $${terms}$ and a fraction $\frac{${terms}}{2}$ in a line.

$$z = ${terms} \label{eq-sum}$$

$$\frac{${terms}}{2} \label{eq-fraction}$$

$$\frac{${terms}}{3}$$

$$\begin{align} A &= B + c + d \\ c + d + E &= F \end{align}$$

$$\vec{V} \quad \hat{H} \quad \boxed{K} \quad M \kern-0.5em N \quad \underbrace{p + q + r}_{n}$$
`;

let host;
before(async () => {
  const site = new Site({ "content/index.md": PAGE });
  await site.build();
  host = await serveStatic(site.out);
});

/** The box of each token, by its text, and of the first element of each class. */
function measure() {
  const boxes = {};
  for (const element of document.querySelectorAll("mi, mo, .m-fbox, .pd-prose")) {
    const name = element.matches("mi, mo") ? element.textContent : element.classList[0];
    boxes[name] ??= element.getBoundingClientRect().toJSON();
  }
  return boxes;
}

const middle = (box) => (box.left + box.right) / 2;

everyEngine("formulas", ({ open, name }) => {
  test("are aligned, accented and boxed, and fit a phone", async (t) => {
    const page = await open(t, host.url, { viewport: { width: 360, height: 740 } });
    const widths = await page.evaluate(() => ({
      page: document.documentElement.scrollWidth - document.documentElement.clientWidth,
      sum: [...document.querySelectorAll(".math")].map((it) => it.scrollWidth > it.clientWidth + 1),
    }));
    assert.ok(widths.page <= 0, `the page is ${widths.page} px too wide`);
    assert.deepEqual(widths.sum.slice(0, 3), [false, true, true], "only what cannot wrap scrolls");

    const uncovered = await page.$$eval('munder > mo[stretchy="true"]', (braces) =>
      braces.map(
        (it) =>
          it.previousElementSibling.getBoundingClientRect().width -
          it.getBoundingClientRect().width,
      ),
    );
    assert.ok(uncovered.length === 1 && uncovered[0] < 4, `a brace is short by ${uncovered}`);

    const box = await page.evaluate(measure);
    assert.ok(Math.abs(box.A.right - box.E.right) < 2 && Math.abs(box.B.left - box.F.left) < 2);
    for (const [accent, letter] of ["→V", "ˆH"]) {
      assert.ok(Math.abs(middle(box[accent]) - middle(box[letter])) < 4, accent);
    }
    assert.ok(box["m-fbox"].left < box.K.left - 3);
    assert.ok(box.N.left < box.M.right - 4, "a negative space draws two letters together");
    assert.deepEqual(page.errors, []);
  });

  if (name !== "chromium") return;
  test("keep their ends on paper", async (t) => {
    const page = await open(t, host.url, { viewport: { width: 700, height: 900 } });
    await page.emulateMediaType("print");
    const beyond = await page.evaluate(() => {
      dispatchEvent(new Event("beforeprint"));
      const tokens = [...document.querySelectorAll("mn, mtext")];
      return tokens.filter((it) => it.getBoundingClientRect().right > innerWidth).length;
    });
    assert.equal(beyond, 0);
  });
});
