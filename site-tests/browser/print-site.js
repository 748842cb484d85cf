// A small site for the tests of printing. Its lessons use the same ids, as real ones do.

const DOT = `<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><circle r="8"/></svg>`;

const lesson = (title, colour) => `# ${title}

## Setup

A note.[^a] [Back up](#setup), [the jump](/moves/jump.md#größe), [a file](/dot.svg).

![A dot](/dot.svg){#fig-dot}

<style>#swatch { color: ${colour} }</style>
<p id="swatch" aria-describedby="setup"><label for="pick">Pick</label> <input id="pick"></p>
<svg width="9" height="9"><linearGradient id="ramp"/><rect id="box" fill="url(#ramp)"/><use href="#box"/></svg>
<script>document.title = "ran";</script>

[^a]: The note of ${title}.
`;

const COLUMNS = Array.from({ length: 6 }, (_, at) => `column_heading_${at}`);

export const FILES = {
  "playdoc.toml": `title = "Moves"\nauthor = "The Author"\nprint = true\nbase_url = "https://example.org/moves/"\n`,
  "content/index.md": "# Welcome\n\nSee [](moves/run.md#fig-dot).\n",
  "content/dot.svg": DOT,
  "content/moves/jump.md": `${lesson("Jump", "rgb(1, 0, 0)")}\n## Größe\n\n{{#demo dots}}\n{{#caption}} Dots appear.\n`,
  "content/moves/run.md": lesson("Run", "rgb(2, 0, 0)"),
  "content/secret.md": "---\nprint: false\n---\n# Left out\n",
  "content/wide.md": `# Wide

<details><summary>Answer</summary><p id="folded">Folded</p></details>

|${COLUMNS.join("|")}|
|${COLUMNS.map(() => "-").join("|")}|
|${COLUMNS.join("|")}|

$$ ${Array.from({ length: 40 }, (_, at) => `x_{${at}}`).join(" + ")} $$

\`\`\`js
const line = "${"long".repeat(60)}";
\`\`\`
`,
  "demos/dots/index.html": `<!doctype html><canvas width="200" height="120"></canvas>`,
  "demos/dots/demo.toml": `poster = "poster.svg"\nsize = [200, 120]\n`,
  "demos/dots/poster.svg": DOT,
};
