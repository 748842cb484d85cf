// Pages as authors write and save them, and what the binary makes of them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Site } from "../support/index.js";

/** A site whose pages come out as their title, a line feed, and their content. */
function bare(files) {
  return new Site({ "templates/page.html": "{{ page.title }}\n{{ page.content }}", ...files });
}

/** Builds one page without any message, and gives its title and content. */
async function render(markdown, files = {}) {
  const site = bare({ "content/page.md": markdown, ...files });
  assert.doesNotMatch((await site.build()).stderr, /warning/);
  const [title, ...content] = site.output("page/index.html").split("\n");
  return { title, html: content.join("\n") };
}

/** The messages for a page that must fail. */
function refuse(markdown, files = {}) {
  return bare({ "content/page.md": markdown, ...files }).fail();
}

test("a byte-order mark, CRLF and UTF-16 give the same site as clean files", async () => {
  const files = {
    "content/page.md":
      "---\ntitle: Café\n---\n# 한글\n\n```rust\n{{#include /a.rs:f}}\n```\n\n{{#include /b.md}}\n",
    "a.rs": '// ANCHOR: f\nfn f() {\n    "é";\n}\n// ANCHOR_END: f\n',
    "b.md": "## Счёт\n",
  };
  const built = async (save) => {
    const saved = Object.entries(files).map(([name, text]) => [name, save(text)]);
    const site = bare(Object.fromEntries(saved));
    await site.build();
    return site.output("page/index.html");
  };
  const clean = await built((text) => text);
  assert.match(clean, /^Café\n.*한글.*"é".*Счёт/s);
  const utf16 = (text) => Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`, "utf16le");
  assert.equal(await built((text) => `\uFEFF${text}`), clean);
  assert.equal(await built((text) => text.replaceAll("\n", "\r\n")), clean);
  assert.equal(await built(utf16), clean);
  assert.equal(await built((text) => utf16(text).swap16()), clean);
});

test("a legacy encoding is an error that names the file and the cure", async () => {
  const latin = Buffer.from("// caf\u00e9\n", "latin1");
  assert.match(await refuse(latin), /`content\/page.md` is not UTF-8.*save it as UTF-8/s);
  const stderr = await refuse("{{#include /a.rs}}", { "a.rs": latin });
  assert.match(stderr, /a\.rs:1:7.*save it as UTF-8/s);
});

test("the title is the front matter's, else the first heading's, else the file's name", async () => {
  const pages = {
    none: ["Text.\n\n## The *first* `one`\n\n# Second", "The first one"],
    empty: ["---\n---\n# Heading", "Heading"],
    toml: ['+++\ntitle = "From TOML"\n+++\n# Heading', "From TOML"],
    capital: ["---\nTitle: Capital\n---\n# Heading", "Capital"],
    number: ["---\ntitle: 2048\n---\n", "2048"],
    version: ["---\ntitle: 1.10\n---\n", "1.10"],
    spaces: ["\n--- \ntitle :   Spaced  \n---\t\n", "Spaced"],
    plain: ["Only text.", "plain"],
  };
  const site = bare({});
  for (const [name, [text]] of Object.entries(pages)) site.write(`content/${name}.md`, text);
  await site.build();
  for (const [name, [, title]] of Object.entries(pages)) {
    const html = site.output(`${name}/index.html`);
    assert.equal(html.split("\n")[0], title);
    assert.doesNotMatch(html, /<hr|title/i);
  }
});

test("a page that opens with a rule keeps all its text", async () => {
  for (const kept of ["\nKept.\n", "Kept", "Note: Kept\n", "# Kept", "- Kept\n", "\nsee: Kept\n"]) {
    const { html } = await render(`---\n${kept}\n---\n\nAfter.`);
    assert.match(html, /^<hr>.*Kept.*After\./s);
  }
});

test("faulty front matter is reported at its line", async () => {
  const stderr = await bare({
    "content/a.md": "---\ndraft: no\ntitle: Loops: a primer\n---\n",
    "content/b.md": "---\ntitle: Open\n\nText.",
    "content/c.md": "---\norder: first\ndraft: maybe\ntitel: C\ntitle: [C]\n---\n",
    "content/d.md": "+++\ntitle: D\n+++\n",
    "content/e.md": "---\ntitle: E\nTitle: F\n---\n",
  }).fail();
  assert.match(stderr, /not valid YAML.*\n.*content\/a.md:3:[^]*in quotes/);
  assert.match(stderr, /never closed\n.*content\/b.md:1:1/);
  assert.match(stderr, /`order` must be a number\n.*content\/c.md:2:8/);
  assert.match(stderr, /`draft` must be `true` or `false`\n.*content\/c.md:3:8/);
  assert.match(stderr, /warning: unknown front matter key `titel`[^]*did you mean `title`/);
  assert.match(stderr, /`title` must be text\n.*content\/c.md:5:8/);
  assert.match(stderr, /not valid TOML.*\n.*content\/d.md:2:/);
  assert.match(stderr, /`title` is given twice\n.*content\/e.md:3:1/);
});

test("spellings of a date give the same day, and an ambiguous one is refused", async () => {
  const dates = ["2026-03-04", "2026/3/4", "4 March 2026", "2026-03-04T23:30:00-08:00"];
  const site = new Site({ "templates/page.html": "{{ page.date }}" });
  dates.forEach((date, index) => site.write(`content/${index}.md`, `---\ndate: ${date}\n---\n`));
  site.write(`content/${dates.length}.md`, "+++\ndate = 2026-03-04 00:30:00+09:00\n+++\n");
  await site.build();
  for (let index = 0; index <= dates.length; index++) {
    assert.equal(site.output(`${index}/index.html`).trim(), "2026-03-04");
  }
  const stderr = await refuse("---\ndate: 03/04/2026\n---\n");
  assert.match(stderr, /ambiguous: it may be 3 April or 4 March\n.*content\/page.md:2:7/);
  assert.match(stderr, /`2026-04-03` or `2026-03-04`/);
});

test("an unknown directive is a warning, and its text stays", async () => {
  const site = bare({ "content/page.md": "Try\n{{#quiz x}} and {{#inclde a.rs}}." });
  const { stderr } = await site.build();
  assert.match(stderr, /warning: unknown directive `quiz`.*\n.*content\/page.md:2:4/);
  assert.match(stderr, /did you mean `include`/);
  assert.match(site.output("page/index.html"), /{{#quiz x}} and {{#inclde a.rs}}\./);
});

test("template syntax is literal text in prose, headings and code", async () => {
  const text = "{{ x }} {% y %}";
  const page = `# ${text}\n\n## {% y %} {{ x }}\n\n${text} \`${text}\`\n\n\`\`\`\n${text}\n\`\`\``;
  const { title, html } = await render(page);
  assert.equal(title, text);
  assert.equal(html.split(text).length - 1, 4);
  assert.match(html, />{% y %} {{ x }}</);
});

test("prices are prose, and formulas are MathML", async () => {
  const { html } = await render("$5 and $10, $5-$10.\n\nBut $x^2$.");
  assert.match(html, /<p>\$5 and \$10, \$5-\$10\.<\/p>/);
  assert.match(html, /But <math><msup><mi>x<\/mi><mn>2<\/mn><\/msup><\/math>\./);
  assert.match(await refuse("a\n\nb $\\fraq$"), /cannot read this formula.*\n.*page.md:3:4/);
});

test("a line that is only = inside $$ is part of the formula, never a heading", async () => {
  const { title, html } = await render("$$\na + b\n=\nc\n$$\n");
  assert.equal(title, "page");
  assert.match(html, /<math display="block"><mi>a<\/mi>.*>=<\/mo>.*<mi>c<\/mi><\/math>/);
  assert.doesNotMatch(html, /<h1|\$/);
});

test("heading ids are unique, keep their script, and take raw and encoded links", async () => {
  const site = new Site({
    "content/page.md": "## Search\n## Step\n## Step\n## Step 1\n## 게임 루프\n## pd-main\n",
    "content/from.md": `[a](page.md#게임-루프) [b](page.md#${encodeURI("게임-루프")})`,
  });
  await site.build();
  const html = site.output("page/index.html");
  const ids = (pattern) => [...html.matchAll(pattern)].map((match) => match[1]);
  const headings = ids(/<h2 id="(?!pd-)([^"]*)"/g).join(" ");
  assert.equal(headings, "search step step-1 step-1-1 게임-루프 section-pd-main");
  const all = ids(/ id="([^"]*)"/g);
  assert.equal(new Set(all).size, all.length);
  const href = `href="../page/#${encodeURI("게임-루프")}"`;
  assert.equal(site.output("from/index.html").split(href).length - 1, 2);
});

test("links and images work from the page's output folder, in raw HTML too", async () => {
  const { html } = await render(
    '[a](physics/README.md#units) [b](/jump/) [c](<café au lait.md>) ![d](a%20b.png) <img src="a b.png">',
    {
      "content/physics/README.md": "## Units",
      "content/jump.md": "",
      "content/café au lait.md": "",
      "content/a b.png": "",
    },
  );
  assert.deepEqual(
    [...html.matchAll(/(?:href|src)="([^"]*)"/g)].map((match) => match[1]),
    ["../physics/#units", "../jump/", "../caf%C3%A9%20au%20lait/", "../a%20b.png", "../a%20b.png"],
  );
});

test("markup characters in titles, captions and descriptions stay text", async () => {
  const text = `</script><b a="&`;
  const { title, html } = await render(
    `---\ntitle: '${text}'\n---\n\`\`\`"><i> title='${text}'\nx\n\`\`\`\n![\\<b a="&](https://example.org/"a '${text}')`,
  );
  assert.doesNotMatch(title + html, /<\/script>|<b |<i>/);
  assert.match(html, /<figcaption><span>&lt;\/script&gt;&lt;b a="&amp;<\/span>/);
  assert.match(html, /src="https:\/\/example.org\/%22a" alt="&lt;b a=&quot;&amp;" title="&lt;/);
});

test("tables, tasks, callouts, footnotes and math render with no inline style", async () => {
  const { html } = await render(String.raw`
| a | b |
|:-:|--:|
| ~~c~~ | d[^1] |

- [x] done

> [!WARNING]
> Hot.

$$\begin{align} a &= \color{red} b \! c \\ d &= \text{\large e} \end{align}$$

$$\begin{array}{|l:r} \hline 1 & 2 \end{array}$$

[^1]: Note.
`);
  assert.doesNotMatch(html, /\sstyle=/);
  assert.match(html, /<td class="align-center"><del>c<\/del><\/td><td class="align-right">/);
  assert.match(html, /<li class="task"><input type="checkbox" disabled aria-label="Done" checked>/);
  assert.match(html, /callout-warning" role="note"><p class="callout-title">Warning<\/p>\n<p>Hot/);
  assert.match(html, /class="m-right">.*mathcolor="red".*m-dashed/is);
  assert.match(html, /href="#fn:1">1<.*<li id="fn:1"><p>Note\./s);
});

test("callout titles are translated, and smart punctuation is off unless asked for", async () => {
  const page = '> [!NOTE]\n> "a" -- b';
  assert.match((await render(page)).html, />Note<.*"a" -- b/s);
  const config = 'smart_punctuation = true\n[strings]\ncallout_note = "Hinweis"';
  assert.match((await render(page, { "playdoc.toml": config })).html, />Hinweis<.*“a” – b/s);
});

test("check points out an unclosed element and text that is dropped", async () => {
  const page = "---\ntitle: Lesson #1\n---\nPut it in a <script> tag.\n\n|a|\n|-|\n|$|v|$|\n";
  const { stderr } = await bare({ "content/page.md": page }).run("check");
  assert.match(stderr, /warning: `#1` is left out.*\n.*page.md:2:15/);
  assert.match(stderr, /warning: this `<script>` is never closed.*\n.*page.md:4:13/);
  assert.match(stderr, /warning: .* more cells than the table's header\n.*page.md:8:4/);
});

test("directives act after a line that leaves a script or a comment open", async () => {
  for (const opener of ["<script>", "<!-- A note"]) {
    const page = `${opener}\n\n{{#include /a.md}} \`{{#demo b}}\`\n`;
    const site = bare({ "content/page.md": page, "a.md": "Included" });
    assert.match((await site.build()).stderr, /is never closed.*\n.*page.md:1:1/);
    assert.match(site.output("page/index.html"), /<p>Included <code>{{#demo b}}</);
  }
});

test("an address in a style follows its file as it comes and goes", async () => {
  const site = bare({ "content/page.md": '<p style="background: url(p.png)">' });
  const missing = /warning: broken link: there is nothing at `p.png`\n.*page.md:1:4/;
  assert.match((await site.build()).stderr, missing);
  assert.doesNotMatch((await site.write("content/p.png", "").build()).stderr, /warning/);
  assert.match(site.output("page/index.html"), /url\('..\/p.png'\)/);
  assert.match((await site.remove("content/p.png").build()).stderr, missing);
});

test("a type taken for a tag, an unclosed fence and TOML between YAML's lines get warnings", async () => {
  const slips = {
    "A Vec<String>, or Vec<u8>.": /`<String>` is read as an HTML tag.*index.md:1:6.*`<u8>`/s,
    "```rust\nfn a() {}\n\n## Next\n": /listing is never closed.*index.md:1:1/s,
    "---\ndraft = true\n---\n": /is not front matter.*index.md:2:1/s,
    "H<SUB>2</SUB>O, a<br>b, `Vec<T>`\n\n> ~~~\n> a\n> ~~~~\n": /^$/,
  };
  for (const [text, expected] of Object.entries(slips)) {
    assert.match((await new Site({ "content/index.md": text }).build()).stderr, expected);
  }
});
