// A site that shows every part of the theme, with no demo, so that it builds without cargo.

import { Site, until } from "../support/index.js";

export const AWKWARD_TITLE = `Tags <b>& "quotes"</b> </script>`;

const FENCE = "```";
const FILLER = "A frame is drawn, and then the loop waits for the next one. ".repeat(12);

const MARKUP = `---
title: Every kind of markup
description: One page with all that Markdown can make.
date: 2026-03-04
order: 2
---

Text with **weight**, *stress*, ~~second thoughts~~, \`inline_code()\`, a [link](start.md), a
<kbd>Space</kbd> key, a footnote[^note] and the formula $x^2 + y^2$.

[^note]: The note itself.

## Listings

${FENCE}rust numbers mark=3 title="src/rules.rs"
/// Moves the ball.
pub fn update(&mut self, dt: f32) {
    self.x += SPEED * dt; // a line that is long enough to need scrolling on any screen that a reader is likely to have
    println!("x = {}\\n", self.x.min(9.5));
}
${FENCE}

${FENCE}sh
playdoc serve --open
${FENCE}

{{#diff old.js new.js}}

### Quotations

> A plain quotation.

${["NOTE", "TIP", "IMPORTANT", "WARNING", "CAUTION"]
  .map((kind) => `> [!${kind}]\n> A callout with \`code\` and a [link](start.md).\n`)
  .join("\n")}
## Tables and lists

| Clock | Step | Its weakness |
| --- | ---: | --- |
| \`request_animation_frame_timestamp\` | 16 | Speed follows the refresh rate |
| \`fixed\` | 1,000 | Choppy on a slow machine |

1. First
   - inner
2. Second

- [x] Done
- [ ] Not done

## Formulas

$$
x_{n+1} = x_n + \\frac{v \\, \\Delta t}{\\sqrt{1 + k^2}} + \\begin{pmatrix} a & b \\\\ c & d \\end{pmatrix}
$$
`;

/** Waits until `url` has loaded. Closing a tab in the middle of a navigation can hang. */
export function arrive(page, url) {
  const loaded = () => page.evaluate(() => document.readyState === "complete" && location.href);
  // Asking fails while one document gives way to the next.
  return until(async () => (await loaded().catch(() => false)) === url, { what: url });
}

export function showcase() {
  return new Site({
    "playdoc.toml": `title = "Loop school"\nbase_url = "https://example.org/some/course/"\n`,
    "content/index.md": "# Loop school\n\nLessons on game loops.\n",
    "content/guide/index.md": "---\norder: 1\n---\n# Guide\n\nRead these in order.\n",
    "content/guide/start.md": `---\norder: 1\nredirects: [/old/]\n---\n# Getting started\n\n${[
      "One",
      "Two",
      "Three",
      "Four",
    ]
      .map((name) => `## Step ${name}\n\n${`${FILLER}\n\n`.repeat(name === "Four" ? 1 : 5)}`)
      .join("")}`,
    "content/guide/markup.md": MARKUP,
    "content/guide/old.js": "let x = 0;\nx += 5;\ndraw(x);\n",
    "content/guide/new.js": "let x = 0;\nx += speed * dt;\ndraw(x);\n",
    "content/notes/awkward.md": `---\ntitle: '${AWKWARD_TITLE}'\n---\n\nA zeppelin \`<img src=x>\`.\n`,
    "content/notes/code.md": `# Timers\n\n## Spawning\n\n${FENCE}rust\nself.spawn_timer += dt;\n${FENCE}\n\n## Frames\n\nCall \`requestAnimationFrame\` from the café.\n`,
    "content/notes/ru.md": "# Заметки\n\n## Игровой цикл\n\nСчёт растёт, пока идёт игра.\n",
    "content/notes/zh.md": "# 笔记\n\n## 循环\n\n每一帧都会更新游戏世界的状态。\n",
    "content/notes/ja.md": "# メモ\n\n## 一時停止\n\nゲームループは毎フレーム呼び出されます。\n",
  });
}
