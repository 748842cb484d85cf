// Writes the same tutorial pages for playdoc, Hugo and mdBook. A page is about 10 KB: six steps of
// prose, links and code, and a table. No two listings are alike, so no cache can skip one.

import { Site } from "../support/index.js";

const PAGES_IN_A_SECTION = 50;

const NOUNS =
  `actor arrow beam body brick button camera chain clock coin course door drift enemy floor
  force gate goal hazard height impulse lane level marker motion orbit paddle path player pulse ramp
  ring route score shield spark speed spring stage target track trail turn wall wave wheel`.split(
    /\s+/,
  );
const LINKS =
  "a the each its one every with from over under before after and keeps moves finds sets".split(
    " ",
  );

/** One page's source of words and numbers: a linear congruential generator. */
export class Writer {
  constructor(seed) {
    this.state = seed * 7919 + 1;
  }

  below(count) {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.state / 2 ** 32) * count);
  }

  nouns(count) {
    return Array.from({ length: count }, () => NOUNS[this.below(NOUNS.length)]);
  }

  words(pairs) {
    return this.nouns(pairs)
      .map((noun) => `${LINKS[this.below(LINKS.length)]} ${noun}`)
      .join(" ");
  }

  paragraph() {
    const [a, b, c] = this.nouns(3);
    const sentence = (ending) => `Here ${this.words(6 + this.below(3))}${ending}.`;
    return ["", ` in \`${a}.len()\``, ` as **${b}**`, "", ` by *${c}*`].map(sentence).join("\n");
  }

  rust(serial) {
    const [a, b, c, d] = this.nouns(4);
    return `/// Tracks ${this.words(3)}.
#[derive(Clone, Default)]
pub struct Tracker${serial} { ${a}s: Vec<(f64, f64)>, ${b}_limit: u32 }

impl Tracker${serial} {
    pub fn nearest_${c}(&self, ${d}: f64) -> Option<usize> {
        let mut best = (${this.below(900)}.5_f64, None);
        for (index, (x, y)) in self.${a}s.iter().enumerate() {
            let gap = (x - ${d}).abs() + y * 0.${this.below(99)};
            if gap < best.0 && index as u32 <= self.${b}_limit { best = (gap, Some(index)); }
        }
        println!("${this.words(2)}: {:?}", best);
        best.1
    }
}`;
  }

  js(serial) {
    const [a, b, c, d] = this.nouns(4);
    return `import { load${serial} } from "./${a}.js";

// Draws ${this.words(3)}.
export async function draw${serial}(context, { scale = ${1 + this.below(9)} } = {}) {
  const ${b}List = await load${serial}("${c}-${this.below(999)}.json");
  let total = 0;
  for (const { x, y, size } of ${b}List.filter((each) => each.${d} > ${this.below(99)})) {
    context.fillRect(x * scale, y * scale, size ?? 4, size ?? 4);
    total += size;
  }
  if (total === 0) {
    console.warn(\`${this.words(2)}: \${scale}\`);
  }
  return { total, done: true };
}`;
  }

  toml(serial) {
    const [a, b, c, d] = this.nouns(4);
    return `# Settings for ${this.words(3)}.
[level]
name = "${a}-${serial}"
summary = "${this.words(3)}"
par = ${this.below(300)}

[level.${b}]
speed = ${this.below(20)}.${this.below(9)}
tags = ["${c}", "${d}"]
size = { width = ${this.below(900)}, height = ${this.below(600)} }

[[checkpoint]]
at = [${this.below(99)}, ${this.below(99)}]
hidden = false
reward = "${d}"`;
  }

  body(number, count) {
    const steps = ["toml", "rust", "rust", "js", "rust", "js"].map((language, step) => {
      const list = [1, 2, 3, 4, 5].map(() => `- ${this.words(4)}`).join("\n");
      return [
        `## ${step + 1}. ${this.words(2)}`,
        this.paragraph(),
        `\`\`\`${language}\n${this[language](number * 6 + step)}\n\`\`\``,
        `${this.paragraph()}\nCompare [${this.words(1)}](../${pagePath(this.below(count))}).`,
        ...(step % 3 === 2 ? [`### Try ${this.words(1)}`, list] : []),
      ];
    });
    const rows = this.nouns(5).map(
      (noun) => `| \`${noun}\` | ${this.below(999)} | ${this.words(3)} |`,
    );
    const table = ["| Setting | Value | Effect |", "|---|--:|---|", ...rows].join("\n");
    return `${[this.paragraph(), ...steps.flat(), "## Settings", table].join("\n\n")}\n`;
  }
}

const sectionOf = (number) => `part-${Math.floor(number / PAGES_IN_A_SECTION)}`;

/** A page's path below the content folder. */
export const pagePath = (number) => `${sectionOf(number)}/lesson-${number}.md`;

/** Hugo with build-time highlighting, links to `.md` files resolved, a menu and a table of contents. */
const HUGO = {
  "hugo.toml": `baseURL = "http://localhost/"
title = "Lessons"
disableKinds = ["rss", "sitemap", "taxonomy", "term"]
markup.highlight.noClasses = false
markup.goldmark.renderHooks.link.useEmbedded = "always"
`,
  "layouts/all.html": `<!doctype html><html lang="en"><meta charset="utf-8"><title>{{ .Title }}</title>
<nav>{{ range .CurrentSection.Pages }}<a href="{{ .RelPermalink }}">{{ .Title }}</a>{{ end }}</nav>
{{ .TableOfContents }}<main><h1>{{ .Title }}</h1>{{ .Content }}</main></html>
`,
};

const BOOK = {
  "book.toml": "output.html.search.enable = false\noutput.html.print.enable = false\n",
};

/** A site of `count` pages for each tool. */
export function writeCorpus(count) {
  const sites = { playdoc: new Site(), hugo: new Site(HUGO), mdbook: new Site(BOOK) };
  const summary = [];
  const add = (path, title, body, indent = "") => {
    const page = `---\ntitle: ${title}\n---\n\n${body}`;
    sites.playdoc.write(`content/${path}`, page);
    sites.hugo.write(`content/${path}`, page);
    sites.mdbook.write(`src/${path}`, `# ${title}\n\n${body}`);
    summary.push(`${indent}- [${title}](${path})\n`);
  };
  add("_index.md", "Lessons", "Choose a part.\n");
  for (let number = 0; number < count; number++) {
    const writer = new Writer(number);
    if (number % PAGES_IN_A_SECTION === 0) {
      add(
        `${sectionOf(number)}/_index.md`,
        `Part ${number / PAGES_IN_A_SECTION}`,
        writer.paragraph(),
      );
    }
    add(
      pagePath(number),
      `Lesson ${number} on ${writer.words(2)}`,
      writer.body(number, count),
      "  ",
    );
  }
  sites.mdbook.write("src/SUMMARY.md", summary.join(""));
  return sites;
}
